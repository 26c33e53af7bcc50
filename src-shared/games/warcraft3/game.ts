import type { Game } from '../game.js';
import { findInstallations, isUserDirectory } from './install/find.js';
import { mount } from './install/mount.js';
import { owns, recognise } from './install/recognise.js';

export const warcraft3: Game = {
  id: 'warcraft3',
  name: 'Warcraft III',
  wording: {
    subjects: 'Models',
    module: 'Map',
    subjectSearch: 'Search models by name or folder',
    pattern: 'units/*.blp',
  },
  findInstallations,
  recognise,
  owns,
  mount,
  userDirectory: { expectedContent: 'Maps, Campaigns and War3Preferences.txt', matches: isUserDirectory },
};
