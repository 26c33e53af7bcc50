import type { Game } from '../game.js';
import { materialHashing } from './collision/hashing.js';
import { findInstallations } from './install/find.js';
import { mount } from './install/mount.js';
import { owns, recognise } from './install/recognise.js';
import { isUserDirectory } from './install/settings.js';

export const gamebryo: Game = {
  id: 'gamebryo',
  name: 'Gamebryo',
  knownAs: 'Morrowind to Fallout 4',
  wording: {
    subjects: 'Models',
    subjectSearch: 'Search models by name or folder',
    pattern: 'textures/*.dds',
  },
  findInstallations,
  recognise,
  owns,
  mount,
  userDirectory: { expectedContent: "the game's INI files, plugins.txt and Saves", matches: isUserDirectory },
  hashing: materialHashing,
};
