import path from 'node:path';
import { withoutExtension } from '../../../src-shared/names.js';
import type { Likeness } from '../../../src-shared/toolkit/explain/standings.js';
import { Catalog } from '../../catalog/catalog.js';
import type { Session } from '../../workbench/session.js';
import { resolveTarget } from '../../workbench/targets.js';
import { compareEntries, rivalriesOf } from './rivalries.js';

/** A layer's position, by its path or its label, with or without the extension. */
export function findLayer({ catalog: { layers } }: Session, wanted: string): number | undefined {
  const lower = wanted.toLowerCase();
  return [
    layers.findIndex(({ label }) => label.toLowerCase() === lower),
    layers.findIndex((layer) => layer.path === path.resolve(wanted)),
    layers.findIndex(({ label }) => withoutExtension(label).toLowerCase() === lower),
  ].find((position) => position >= 0);
}

/** How each copy of a target compares with the winner, which is first and has no likeness of its own. */
export function likenessOfCopies(session: Session, asked: string): (Likeness | undefined)[] {
  const { catalog } = session;
  const { name, isRow, resources } = resolveTarget(session, { name: asked });
  if (isRow) return [];
  const ids = catalog.idsOf(name);
  const outsiders = resources.copies(name).length - ids.length;
  if (outsiders === 0) return ids.map((id, copy) => (copy === 0 ? undefined : rivalriesOf(catalog).likenessOf(id)));
  const { layer, entry } = resources.placeOf(name)!;
  const outsider = { catalog: new Catalog([layer]), id: entry };
  return [
    ...Array.from({ length: outsiders }, () => undefined),
    ...ids.map((id) => compareEntries(outsider, { catalog, id })),
  ];
}
