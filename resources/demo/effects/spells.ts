import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import { feyWardFiles } from './fey-ward.js';
import { frostBurstFiles } from './frost-burst.js';
import { thundercloudFile } from './thundercloud.js';

export function spellFiles(): NamedBytes[] {
  return [...frostBurstFiles(), thundercloudFile(), ...feyWardFiles()];
}
