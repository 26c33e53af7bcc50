import { hasTag } from '../../../../bytes/byte-reader.js';
import type { CodePage } from '../../../../bytes/code-pages.js';
import { FormatError } from '../../../../bytes/format-error.js';
import { readRange, type RangedFile } from '../../../../bytes/ranged-file.js';
import type { EntryTable } from '../../../layer.js';
import { BA2_TAG, hashedBa2Name, readBa2Member, readBa2Table } from './ba2.js';
import { BSA_TAG, bsaMemberSize, hashedBsaName, readBsaMember, readBsaTable } from './bsa.js';
import { MORROWIND_TAG, readMorrowindTable } from './morrowind-bsa.js';
import { Storage, type Member } from './table.js';

/** The signature decides, since archives are renamed and moved between games. */
export function readArchiveTable(file: RangedFile, codePage?: CodePage): EntryTable {
  const { bytes } = readRange(file, 0, 4, 'signature');
  if (hasTag(bytes, BSA_TAG)) return readBsaTable(file, codePage);
  if (hasTag(bytes, BA2_TAG)) return readBa2Table(file, codePage);
  if (hasTag(bytes, MORROWIND_TAG)) return readMorrowindTable(file, codePage);
  throw new FormatError(file.name, 'it is neither a BSA nor a BA2 archive');
}

export function readMember(file: RangedFile, member: Member): Uint8Array {
  return member.storage & Storage.ba2 ? readBa2Member(file, member) : readBsaMember(file, member);
}

export function memberSize(file: RangedFile, member: Member): number {
  return member.storage & Storage.ba2 ? member.size : bsaMemberSize(file, member);
}

/** What a name is listed as where there are only hashes, in the archive that `sample` is from. */
export function hashedName(name: string, sample: Member): string {
  return sample.storage & Storage.ba2 ? hashedBa2Name(name) : hashedBsaName(name);
}
