import type { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { extensionOf, withoutExtension } from '../../../names.js';
import type { CheckContext, CheckedOrder } from '../../checks.js';
import type { Layer } from '../../layer.js';
import type { Copy } from '../../resources.js';
import { MAX_RESREF_LENGTH, typeOfExtension } from '../formats/resource-types.js';
import { rankTextures } from '../texture-choice.js';
import type { GameFault } from './rules.js';

const MEGABYTE = 1024 * 1024;
const NWSYNC_LIMIT = 15 * MEGABYTE;
const HAK_LIMIT = 2 ** 31;
const NEAR_HAK_LIMIT = 1.8e9;
/** The installation's own loose folders. The user's have the same kinds. */
const BASE_FOLDERS: ReadonlySet<string> = new Set(['data/mus', 'data/amb', 'data/prt', 'ovr', 'language ovr']);
/** These stay on one machine, so NWSync never carries them. */
const LOCAL_KINDS: ReadonlySet<string> = new Set(['override', 'development', 'portraits', 'sounds', 'patch hak']);
/** They have a type, but are opened by path, or lie in a folder for people to read. */
const NOT_RESOURCES: ReadonlySet<string> = new Set(
  'hak mod nwm erf sav key bif tlk bic bak txt ini tml sql sq3 png jpg gif bmp'.split(' '),
);
const PICTURES: ReadonlySet<string> = new Set(['tga', 'dds', 'txi']);

export function isBase({ kind, label }: Pick<Layer, 'kind' | 'label'>): boolean {
  return kind === 'key' || kind === 'texture pack' || (LOCAL_KINDS.has(kind) && BASE_FOLDERS.has(label));
}

export function isBaseCopy({ kind, layer }: Copy): boolean {
  return isBase({ kind, label: layer });
}

/** A server install's art is empty, and a missing BIF is one problem however much it held. */
export function isExcused({ kind, size, unavailable, unavailableCode }: Copy): boolean {
  return (
    kind === 'key' &&
    size === 0 &&
    (!unavailable || unavailableCode === 'server-install' || unavailableCode === 'missing-bif')
  );
}

/** Where no game is mounted, the Enhanced Edition is assumed. */
export function isOriginalEdition({ layers }: CheckedOrder): boolean {
  return layers.some(({ label }) => label.toLowerCase() === 'chitin.key');
}

export function checkEntry(context: CheckContext, copy: Copy): GameFault[] {
  const { name: resource, size, kind } = copy;
  const extension = extensionOf(resource);
  if (isBaseCopy(copy) || typeOfExtension(extension) === undefined || NOT_RESOURCES.has(extension)) return [];
  const faults: GameFault[] = [];
  const { length } = withoutExtension(resource);
  if (length > MAX_RESREF_LENGTH) {
    const message = `${resource} has a name of ${length} characters. The game cannot load one of more than ${MAX_RESREF_LENGTH}`;
    faults.push({ rule: 'long-file-name', resource, message });
  }
  if (size > NWSYNC_LIMIT && !LOCAL_KINDS.has(kind)) {
    const message = `${resource} is ${(size / MEGABYTE).toFixed(1)} MB, over NWSync's default limit of 15 MB for a file`;
    faults.push({ rule: 'large-file', resource, message });
  }
  const hidden = kind === 'portraits' && !PICTURES.has(extension) ? context.resources.copies(resource)[1] : undefined;
  if (hidden) {
    const message = `${resource} lies in the portraits folder, and hides the copy in ${hidden.layer}`;
    faults.push({ rule: 'stray-portrait-file', resource, message, rival: hidden.layer });
  }
  return extension === 'tga' || extension === 'dds' ? [...faults, ...checkRank(context, copy)] : faults;
}

/** The choice between a texture's types ignores the load order, so a replacement may never show. */
function checkRank({ resources, order }: CheckContext, copy: Copy): GameFault[] {
  const ranked = rankTextures(resources, withoutExtension(copy.name)).filter(({ name }) => !name.endsWith('.plt'));
  const used = ranked[0]!;
  const heightOf = ({ layer }: Copy): number => -order.layers.findIndex(({ label }) => label === layer);
  // A layer that holds both types has its own TGA beaten anyway, and 1.69's choice against its packs is not known.
  if (used.name === copy.name || heightOf(used) >= heightOf(copy) || used.kind === 'texture pack') return [];
  if (resources.copies(used.name).some(({ layer }) => layer === copy.layer)) return [];
  const message = `${copy.name} never shows: the game takes ${used.name} from ${used.layer}, although that layer is lower`;
  return [{ rule: 'outranked-texture', resource: copy.name, message, rival: used.layer }];
}

export function checkLayer({ kind, label }: Layer, size: () => number): GameFault[] {
  const bytes = kind.endsWith('hak') || extensionOf(label) === 'hak' ? size() : 0;
  if (bytes < NEAR_HAK_LIMIT) return [];
  const gigabytes = (bytes / 1024 / MEGABYTE).toFixed(2);
  const message = `${label} is ${gigabytes} GB, ${bytes < HAK_LIMIT ? 'near' : 'past'} the 2 GB that the game can read of a HAK`;
  return [{ rule: 'large-hak', resource: label.toLowerCase(), message }];
}

export function checkWarning({ code, resource = '', data }: Diagnostic): GameFault[] | undefined {
  switch (code) {
    // These limit what this program shows, and are no fault of the content.
    case 'server-install':
    case 'missing-dialog-table':
      return [];
    case 'missing-hak': {
      const listedBy = String(data?.['listedBy']);
      return [
        { rule: 'missing-hak', resource, message: `${resource} is missing. ${listedBy} lists it`, rival: listedBy },
      ];
    }
    case 'missing-talk-table': {
      const talkTable = resource.toLowerCase();
      return [
        { rule: 'missing-talk-table', resource: talkTable, message: `${talkTable} is missing. The module names it` },
      ];
    }
    default:
      return undefined;
  }
}
