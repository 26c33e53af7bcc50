import type { Game } from '../game.js';
import { findInstallations, mount, owns, recognise } from './install.js';

export const knightOnline: Game = {
  id: 'knight-online',
  name: 'Knight Online',
  wording: {
    subjects: 'Models',
    subjectSearch: 'Search by name, id or file',
    pattern: 'item/*.dxt',
  },
  findInstallations,
  recognise,
  owns,
  mount,
};
