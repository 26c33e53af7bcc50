import { testModels } from '../support/model-figures.js';

testModels("the base game's models", (model) => model.startsWith('content/'));
