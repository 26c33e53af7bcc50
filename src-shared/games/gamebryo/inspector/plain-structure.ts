import type { CodePage } from '../../../bytes/code-pages.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { partsOf, type BlockId, type Field, type Structure } from '../../structure.js';
import { readNif } from '../formats/nif/read.js';
import { versionText } from '../formats/nif/versions.js';
import { linkBlocks, type BlockLink, type ReadBlock } from './block-links.js';
import { trace, type Met } from './trace.js';
import { formatName, showLink, showText, type FindFile } from './wording.js';

const POINTING_FIELDS = /target|manager|parent|^(skeleton root|scene|emitter|(emitter |gravity )?object)$/;

/** What the header and the built-in readers tell of a file, with no schema. */
export function plainStructure(bytes: Uint8Array, source: Origin, findFile: FindFile, codePage?: CodePage): Structure {
  const nif = readNif(bytes, source, codePage);
  const { header } = nif;
  const traces = nif.blocks.map((block) => trace(bytes, nif, block));
  const read = nif.blocks.map((block): ReadBlock => {
    const { index, type, offset, size } = block;
    const met = traces[index]!;
    const links = met.flatMap(({ field, value }) =>
      typeof value === 'number' ? { to: value, role: roleOf(field) } : [],
    );
    // Names that come later are those of the things that it lists.
    const isName = (each: Met): boolean => each.field === 'file name' || (each.field === 'name' && each === met[0]);
    const name = met.find((each) => isName(each) && each.value)?.value.toString();
    const problem =
      block.kind === 'unread' ? (block.problem?.message ?? 'Only a schema can read this type') : undefined;
    return { index, type, name, offset, size, links, problem };
  });
  const blocks = linkBlocks(read, header.blockTypes ?? []);

  function fieldOf({ field, value, ...place }: Pick<Met, 'field' | 'value'>): Field {
    const label = field.charAt(0).toUpperCase() + field.slice(1);
    if (typeof value === 'number') return { label, type: 'link', ...place, ...showLink(value, blocks) };
    return { label, type: 'text', ...place, ...showText(value, findFile) };
  }

  function listOf(label: string, values: readonly Met['value'][]): Field {
    const items = values.map((value, index) => fieldOf({ field: String(index), value }));
    return { label, type: 'list', text: String(values.length), parts: partsOf(items, true) };
  }

  function fieldsOf(id: BlockId): Field[] {
    if (id === 'footer') return [listOf('Roots', nif.roots)];
    if (id !== 'header') return (traces[id] ?? []).map(fieldOf);
    const count = (label: string, value: number): Field => ({ label, type: 'number', text: String(value), value });
    return [
      fieldOf({ field: 'First line', value: header.banner }),
      fieldOf({ field: 'Version', value: versionText(header.version) }),
      count('User version', header.userVersion),
      count('BS version', header.bsVersion),
      count('Blocks', header.blockCount),
      listOf('Credits', header.credits),
      listOf('Strings', header.strings),
    ];
  }

  return {
    format: formatName(header),
    blocks,
    roots: nif.roots,
    isWhole: false,
    warnings: nif.damage,
    fieldsOf: (id) => ({ fields: partsOf(fieldsOf(id)) }),
  };
}

/** Files do not say which links own, so it goes by the readers' words for them. */
function roleOf(field: string): BlockLink['role'] {
  if (field === 'children') return 'seat';
  return POINTING_FIELDS.test(field) ? 'pointer' : 'child';
}
