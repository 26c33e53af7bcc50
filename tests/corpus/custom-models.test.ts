import { testModels } from '../support/model-figures.js';

testModels('models from HAKs, overrides, pairs and samples', (model) => !model.startsWith('content/'));
