import type { Game } from '../game.js';
import { packing } from './conversions/packing.js';
import { findInstallations, isUserDirectory } from './install/find.js';
import { mount, owns, recognise } from './install/mount.js';

export const neverwinterNights: Game = {
  id: 'nwn',
  name: 'Neverwinter Nights',
  wording: {
    subjects: 'Creatures',
    module: 'Module',
    subjectSearch: 'Search creatures, models and more',
    pattern: 'c_*.mdl',
  },
  findInstallations,
  recognise,
  owns,
  mount,
  userDirectory: { expectedContent: 'hak, modules, override and nwn.ini', matches: isUserDirectory },
  packing,
};
