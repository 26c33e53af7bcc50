import type { Row } from '../../src-shared/api/lists.js';
import {
  baseName,
  extensionOf,
  folderOf,
  isPattern,
  patternMatcher,
  withForwardSlashes,
} from '../../src-shared/names.js';
import type { ListQuery } from '../../src-shared/requests.js';
import { keep, wordsOf } from '../catalog/search.js';
import { rivalriesOf } from '../toolkit/explain/rivalries.js';
import { createRowResult, type ListResult } from './list-result.js';
import type { Session } from './session.js';

export function toExactName(text: string): string {
  return withForwardSlashes(text.trim()).toLowerCase();
}

/** For lists too short for an index. As in the catalog, each word must occur in a field, or as a pattern match one. */
export function matchesSearch(text: string, fields: readonly string[]): boolean {
  return wordsOf(text).every((word) => {
    const matches = isPattern(word) ? patternMatcher(word) : (field: string) => field.includes(word);
    return fields.some((field) => matches(field.toLowerCase()));
  });
}

export function findResources(session: Session, query: ListQuery): ListResult {
  const { catalog, mount } = session;
  const { text, type, layer, onlySubjects, standing, likeness } = query;
  let found = catalog.search.find({ text, layer });
  if (standing) found = keep(found, (id) => rivalriesOf(catalog).standingOf(id) === standing);
  if (likeness) found = keep(found, (id) => rivalriesOf(catalog).likenessOf(id) === likeness);
  const ofAnyType = onlySubjects ? catalog.search.named(found, (name) => mount.rules.isSubject(name)) : found;
  const types = catalog.search.countTypes(ofAnyType);
  const ids = type === undefined ? ofAnyType : catalog.search.ofType(ofAnyType, type);
  const exactCount = catalog.search.moveExactMatchesFirst(ids, toExactName(text));
  const locateCopy = (index: number): { name: string; copy: number; hides: number } => {
    const name = catalog.nameOf(ids[index]!);
    const copies = catalog.idsOf(name);
    const copy = copies.indexOf(ids[index]!);
    return { name, copy, hides: copies.length - 1 - copy };
  };
  const findRival = (id: number): Row['rival'] => {
    const rival = layer === undefined ? undefined : rivalriesOf(catalog).rivalOf(id);
    if (rival === undefined) return undefined;
    return {
      layer: catalog.entryOf(rival).layer.label,
      copy: rival < id ? 0 : 1,
      likeness: rivalriesOf(catalog).likenessOf(id),
    };
  };
  return {
    total: ids.length,
    exactCount,
    types,
    getTarget(index) {
      const { name, copy } = locateCopy(index);
      return { name, copy };
    },
    getRow(index) {
      const { name, layer: detail, size, unavailable } = catalog.copyOf(ids[index]!);
      const folder = folderOf(name);
      return {
        ...locateCopy(index),
        ...(folder ? { folder, label: name.slice(folder.length) } : { label: name }),
        detail,
        size,
        problem: unavailable,
        isUnavailable: unavailable !== undefined,
        isPlainFile: !mount.rules.isSubject(name),
        rival: findRival(ids[index]!),
      };
    },
    findIndex({ name, copy = 0 }) {
      const id = catalog.idsOf(name)[copy];
      return id === undefined ? -1 : ids.indexOf(id);
    },
  };
}

/** Files that the game reads outside its load order. They are in no layer, so only a search lists them. */
export function findSideFiles({ mount, catalog, disk }: Session, { text, type, layer }: ListQuery): ListResult {
  const isSearch = text.trim() !== '' && layer === undefined;
  const rows = (isSearch ? mount.sideFiles : [])
    .filter(({ name }) => matchesSearch(text, [name]) && (type === undefined || type === extensionOf(name)))
    .filter(({ name, path }) => !catalog.idsOf(name).some((id) => catalog.copyOf(id).file === path))
    .map(({ name, path }) => ({
      name: path,
      label: name,
      detail: 'outside the load order',
      size: disk.stat(path)?.size,
      isPlainFile: true,
    }));
  return createRowResult(rows, ({ label }) => [label, baseName(label)].includes(toExactName(text)));
}
