import path from 'node:path';
import type { SiteRequest } from '../../../src-shared/api/convert.js';
import type { GalleryEntry, GalleryPlan, GallerySection } from '../../../src-shared/games/conversions.js';
import type { SubjectList } from '../../../src-shared/games/game.js';
import { patternMatcher, withoutExtension } from '../../../src-shared/names.js';
import { suggestOrList } from '../../../src-shared/suggest.js';
import type { Session } from '../../workbench/session.js';
import { Slices } from '../../workbench/slices.js';

type Limits = Pick<SiteRequest, 'sections' | 'patterns' | 'layer'>;

/** The sections that have anything in them. Throws on a section or a layer that does not exist. */
export async function chooseEntries(session: Session, limits: Limits): Promise<GallerySection[]> {
  const sections = new Map<string, GalleryEntry[]>();
  await visitEntries(session, limits, (title, entry) => {
    if (!sections.has(title)) sections.set(title, []);
    sections.get(title)!.push(entry);
  });
  return Array.from(sections, ([title, entries]) => ({ title, entries }));
}

/** How many entries can be drawn in each section of `chooseEntries`. */
export async function countEntries(session: Session, limits: Limits): Promise<{ title: string; count: number }[]> {
  const counts = new Map<string, number>();
  await visitEntries(session, limits, (title, { problem }) => {
    counts.set(title, (counts.get(title) ?? 0) + (problem === undefined ? 1 : 0));
  });
  return Array.from(counts, ([title, count]) => ({ title, count }));
}

async function visitEntries(
  session: Session,
  { sections: wanted, patterns = [], layer }: Limits,
  visit: (section: string, entry: GalleryEntry) => void,
): Promise<void> {
  const all = sectionsOf(session);
  const titles = all.map(({ title }) => title.toLowerCase());
  const asked = wanted?.map((title) => title.toLowerCase()) ?? titles;
  const unknown = asked.find((title) => !titles.includes(title));
  if (unknown !== undefined) throw new Error(`${unknown}: there is no such section${suggestOrList(unknown, titles)}`);

  const matchers = patterns.map(patternMatcher);
  const matches = ({ subject, label, resource = subject }: GalleryEntry): boolean =>
    matchers.length === 0 || matchers.some((test) => test(subject) || test(resource) || test(label));
  const isInLayer = layer === undefined ? () => true : layerTest(session, layer);
  const slices = new Slices();
  for (const { title, entries } of all.filter((section) => asked.includes(section.title.toLowerCase()))) {
    for (const entry of entries) {
      if (matches(entry) && isInLayer(entry)) visit(title, entry);
      if (slices.isOver) await slices.next();
    }
  }
}

function sectionsOf(session: Session): GalleryPlan[] {
  const resources = session.resourcesInPassing();
  const { conversions, subjectLists } = session.mount.rules;
  function* described(list: SubjectList): Generator<GalleryEntry> {
    for (const subject of list.names(resources)) yield { subject, ...list.describe(resources, subject) };
  }
  return (
    conversions?.gallery?.(resources) ?? subjectLists.map((list) => ({ title: list.title, entries: described(list) }))
  );
}

/** An entry belongs to the layer whose copy of its main file wins. */
function layerTest({ catalog }: Session, wanted: string): (entry: GalleryEntry) => boolean {
  const lower = wanted.toLowerCase();
  const isWanted = catalog.layers.map(
    (layer) =>
      layer.path === path.resolve(wanted) ||
      [layer.label, withoutExtension(layer.label)].some((each) => each.toLowerCase() === lower),
  );
  if (!isWanted.includes(true)) {
    const labels = catalog.layers.map(({ label }) => label);
    throw new Error(`${wanted}: there is no such layer${suggestOrList(wanted, labels)}`);
  }
  return ({ subject, resource = subject }) => {
    const [winner] = catalog.idsOf(resource);
    return winner !== undefined && isWanted[catalog.layerOf(winner)]!;
  };
}
