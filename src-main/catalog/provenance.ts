import { createHash } from 'node:crypto';
import type { NodeDisk } from './node-disk.js';
import type { Listing, RecordedResources } from './recorded-resources.js';

/** What something was made from. It is up to date for as long as the same questions get the same answers. */
export interface Provenance {
  /** Found or not. */
  readonly names: readonly string[];
  readonly listings: readonly Listing[];
  /** A hash of the answers. */
  readonly digest: string;
}

export function provenanceOf(resources: RecordedResources, disk: NodeDisk): Provenance {
  return provenanceOfAll([resources], disk);
}

/** For several records over the same layers. */
export function provenanceOfAll(records: readonly RecordedResources[], disk: NodeDisk): Provenance {
  const resources = records[0]!;
  const asked = {
    names: [...new Set(records.flatMap(({ requests }) => [...requests.keys()]))],
    listings: [...new Map(records.flatMap(({ listings }) => [...listings])).values()],
  };
  return { ...asked, digest: digestOf(asked, resources, (name) => stampOf(name, resources, disk)) };
}

/** Asking also makes the disk watch these files. */
export function isCurrent(provenance: Provenance, resources: RecordedResources, disk: NodeDisk): boolean {
  return currencyTest(resources, disk)(provenance);
}

/** The same for many, which looks each name up once. */
export function currencyTest(resources: RecordedResources, disk: NodeDisk): (provenance: Provenance) => boolean {
  const stamps = new Map<string, string>();
  const stamp = (name: string): string => {
    if (!stamps.has(name)) stamps.set(name, stampOf(name, resources, disk));
    return stamps.get(name)!;
  };
  return (provenance) => provenance.digest === digestOf(provenance, resources, stamp);
}

function stampOf(name: string, resources: RecordedResources, disk: NodeDisk): string {
  const place = resources.placeOf(name);
  if (!place) return '';
  const { layer, entry } = place;
  const { file } = layer.locate(entry);
  // An archive's table may lie in another file than its entries.
  return [
    layer.kind,
    layer.label,
    file,
    disk.firstStamp(file),
    layer.storage === 'archive' && disk.firstStamp(layer.path),
  ].join('\n');
}

function digestOf(
  asked: Omit<Provenance, 'digest'>,
  resources: RecordedResources,
  stamp: (name: string) => string,
): string {
  const lists = asked.listings.map((listing) => resources.list(...listing));
  return createHash('sha256')
    .update(JSON.stringify([asked.names, asked.names.map(stamp), lists, resources.codePage]))
    .digest('base64url');
}
