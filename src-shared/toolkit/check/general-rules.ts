import type { CheckRule } from '../../games/checks.js';

/** The rules that hold for every game. */
export const GENERAL_RULES = {
  'unreadable-layer': {
    severity: 'error',
    title: 'Archive that does not open',
    advice: 'Replace it with a sound copy. Nothing in it was loaded or checked.',
  },
  'truncated-layer': {
    severity: 'error',
    title: 'Truncated archive',
    advice: 'Download or build it again. The entries beyond the end of the file cannot be loaded.',
  },
  'skipped-subdirectories': {
    severity: 'warning',
    title: 'Subdirectories not checked',
    advice: 'Move their files to where the game loads them, or check each subdirectory by its own path.',
  },
  'damaged-file': {
    severity: 'error',
    title: 'Damaged file',
    advice: 'Replace it with a sound copy, or export it again.',
  },
  'subject-failed': {
    severity: 'error',
    title: 'Cannot be put together',
    advice: 'Point it at a row that exists, or add the row. If you typed its name, check the spelling.',
  },
  'missing-model': {
    severity: 'error',
    title: 'Missing model',
    advice: 'Add the model to the load order, or correct the name where it is asked for.',
  },
  'missing-texture': {
    severity: 'error',
    title: 'Missing texture',
    advice: 'Add the texture to the load order, or correct the name where it is asked for.',
  },
  'missing-file': {
    severity: 'error',
    title: 'Missing file',
    advice: 'Add the file to the load order, or correct the name where it is asked for.',
  },
  'incomplete-subject': {
    severity: 'warning',
    title: 'Shown only in part',
    advice: 'Open it to see what is left out, and mend the node or row that the message names.',
  },
  'duplicate-entry': {
    severity: 'warning',
    title: 'One name twice in a layer',
    advice: 'Remove the copy that is not meant. Only the first is ever loaded.',
  },
  'source-warning': {
    severity: 'warning',
    title: 'Warning from opening the source',
    advice: 'Restore or replace what the message names.',
  },
  'not-checked': {
    severity: 'note',
    title: 'Not checked',
    advice: 'Check it on an installation that has the content of this file.',
  },
} as const satisfies Record<string, CheckRule>;
