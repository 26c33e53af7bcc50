import path from 'node:path';
import { readBytes } from '../../src-main/workbench/inspect.js';
import { Listings } from '../../src-main/workbench/listings.js';
import type { Session } from '../../src-main/workbench/session.js';
import { SubjectIndex } from '../../src-main/workbench/subject-index.js';
import type { GffField } from '../../src-shared/games/nwn/formats/gff.js';
import { writeErf, type NamedBytes } from '../../src-shared/games/nwn/writers/erf-writer.js';
import { list, string, struct } from '../../src-shared/games/nwn/writers/gff-builder.js';
import { writeGff } from '../../src-shared/games/nwn/writers/gff-writer.js';
import { writeKey } from '../../src-shared/games/nwn/writers/key-writer.js';
import { writeTlk } from '../../src-shared/games/nwn/writers/tlk-writer.js';
import type { ListQuery, SourceRequest } from '../../src-shared/requests.js';
import { makeFolder, open, type Files } from './workspace.js';

/** Each character of a text is one byte. */
export function bytesOf(content: string | Uint8Array) {
  return typeof content === 'string' ? new Uint8Array(Buffer.from(content, 'latin1')) : content;
}

/** A copy with one 32-bit word changed. */
export function withWord(bytes: Uint8Array, offset: number, value: number) {
  const copy = bytes.slice();
  new DataView(copy.buffer).setUint32(offset, value, true);
  return copy;
}

function named(files: Files): NamedBytes[] {
  return Object.entries(files).map(([name, content]) => ({ name, bytes: bytesOf(content) }));
}

export const hak = (files: Files) => writeErf('HAK', named(files));

export const gff = (kind: string, fields: Record<string, GffField>) => writeGff({ kind, root: struct(fields) });

export function moduleInfo(haks: string[], fields: Record<string, GffField> = {}) {
  return gff('IFO', { Mod_HakList: list(haks.map((name) => struct({ Mod_Hak: string(name) }, 8))), ...fields });
}

export function mod(haks: string[], files: Files = {}) {
  return writeErf('MOD', named({ 'module.ifo': moduleInfo(haks), ...files }));
}

/** A KEY at a path below the root, and its one BIF, `data/<the key's name>.bif`; with an empty dialog.tlk. */
export function keyed(files: Files, keyPath = 'data/nwn_base.key'): Files {
  const { key, bifs } = writeKey([{ path: `data/${path.basename(keyPath, '.key')}.bif`, files: named(files) }]);
  return { [keyPath]: key, [bifs[0]!.name]: bifs[0]!.bytes, 'dialog.tlk': writeTlk([]) };
}

export function openInstall(game: Files, user: Files = {}, request: Partial<SourceRequest> = {}) {
  return open({ source: makeFolder(game), user: makeFolder(user), ...request });
}

/** A page of one of the window's lists: the subjects, unless the query says otherwise. */
export function pageOf(session: Session, query: Partial<ListQuery> = {}, offset = 0, limit = 1000) {
  return new Listings(session, new SubjectIndex(session)).page({ list: 'subjects', text: '', ...query }, offset, limit);
}

export function textOf(session: Session, name: string, copy = 0) {
  return Buffer.from(readBytes(session, { name, copy })).toString('latin1');
}

/** The content of every copy, the winner first. */
export function copyTexts(session: Session, name: string) {
  return session.catalog.idsOf(name).map((_, copy) => textOf(session, name, copy));
}
