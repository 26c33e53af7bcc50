import { readTextFile } from '../../bytes/text-file.js';
import { counted, extensionOf } from '../../names.js';
import { playableWav } from '../../sound/wav.js';
import type { Content, TableContent, TreeNode } from '../content.js';
import type { Decoder, Resources } from '../resources.js';
import { DEFAULT_CODE_PAGE } from './formats/blocks.js';
import { readCharacter, readEffectPlugs, readPart, readPlug } from './formats/character.js';
import { readClips, type ClipRange } from './formats/clips.js';
import { readJoints } from './formats/joints.js';
import { readCollisionMesh, readPlainMesh, readProgressiveMesh } from './formats/meshes.js';
import { readShape } from './formats/shape.js';
import { readSkin, readSkins } from './formats/skins.js';
import { readTable, type Table } from './formats/table.js';
import { readTexture } from './formats/texture.js';
import { readZone } from './formats/zone.js';
import { resolve } from './paths.js';
import { columnNames } from './tables.js';

export const TEXTURE_EXTENSIONS = ['dxt', 'tga', 'dds'];

/** By extension. */
export const READERS: ReadonlyMap<string, Decoder<object>> = new Map(
  Object.entries({
    n3chr: readCharacter,
    n3joint: readJoints,
    n3anim: readClips,
    n3cpart: readPart,
    n3cskins: readSkins,
    n3cskin: readSkin,
    n3cplug: readPlug,
    n3fxplug: readEffectPlugs,
    n3pmesh: readProgressiveMesh,
    n3mesh: readPlainMesh,
    n3vmesh: readCollisionMesh,
    n3shape: readShape,
    opd: readZone,
    tbl: readTable,
  }),
);

/** Lists with an entry for each vertex, which nobody reads. */
const BULK = ['influences', 'splits'];

type Linker = (text: string) => string | undefined;

export function view(resources: Resources, name: string): Content | undefined {
  const extension = extensionOf(name);
  const linkOf: Linker = (text) => (/\.[a-z]\w+$/i.test(text) ? resolve(resources, text, name) : undefined);
  return resources.read(name, (bytes, source, codePage = DEFAULT_CODE_PAGE): Content | undefined => {
    if (TEXTURE_EXTENSIONS.includes(extension)) {
      const image = readTexture(bytes, source);
      const levels = Array.from({ length: image.levelCount }, (_, level) => image.level(level));
      return { kind: 'image', format: image.format, levels, controls: [] };
    }
    if (extension === 'tbl') return viewTable(name, readTable(bytes, source, codePage), linkOf);
    if (extension === 'n3anim') return viewClips(readClips(bytes, source, codePage));
    if (extension === 'txt' || extension === 'ini')
      return { kind: 'text', text: readTextFile(bytes, source, codePage) };
    if (extension === 'wav') return { kind: 'sound', mediaType: 'audio/wav', ...playableWav(bytes, source) };
    if (extension === 'mp3') return { kind: 'sound', format: 'MP3', mediaType: 'audio/mpeg', bytes };
    const record = READERS.get(extension)?.(bytes, source, codePage);
    return record && { kind: 'tree', nodes: fieldsOf(record, linkOf) };
  });
}

function viewTable(name: string, table: Table, linkOf: Linker): TableContent {
  const texts = new Set(table.rows.flatMap((row) => row.filter((cell) => typeof cell === 'string')));
  const links = [...texts].map((text) => [text.toLowerCase(), linkOf(text)]).filter(([, link]) => link);
  return {
    kind: 'table',
    columns: columnNames(name, table),
    rows: table.rows.map((row) => row.map((cell) => (cell === '' ? null : String(cell)))),
    meanings: {},
    links: Object.fromEntries(links),
    warnings: [],
  };
}

function viewClips(clips: readonly ClipRange[]): TableContent {
  const columns = ['Name', 'First', 'Last', 'FramesPerSecond', 'Trail', 'Sounds', 'Strikes', 'BlendSeconds'];
  const rows = clips.map((clip) => [
    clip.name || null,
    ...[[clip.first], [clip.last], [clip.framesPerSecond], [clip.trailFirst, clip.trailLast]].map(spelt),
    ...[clip.soundFrames, clip.strikeFrames, [clip.blendSeconds]].map(spelt),
  ]);
  return { kind: 'table', columns, rows, meanings: {}, links: {}, warnings: [] };
}

function spelt(numbers: readonly number[]): string {
  return numbers.map((number) => (Number.isInteger(number) ? number : Number(number.toPrecision(6)))).join(', ');
}

function fieldsOf(record: object, linkOf: Linker): TreeNode[] {
  return Object.entries(record).flatMap(([label, value]: [string, unknown]): TreeNode | [] => {
    if (typeof value === 'string') return { label, type: 'text', value, link: linkOf(value) };
    if (typeof value === 'number') return { label, type: 'number', value: spelt([value]) };
    if (typeof value === 'boolean') return { label, type: 'flag', value: String(value) };
    if (typeof value !== 'object' || value === null) return [];
    if (ArrayBuffer.isView(value) || BULK.includes(label)) {
      return { label, type: 'list', value: counted((value as ArrayLike<unknown>).length, 'value') };
    }
    if (Array.isArray(value) && typeof value[0] === 'number') return { label, type: 'numbers', value: spelt(value) };
    const name = 'name' in value ? String(value.name) : undefined;
    return { label, type: Array.isArray(value) ? 'list' : 'record', value: name, children: fieldsOf(value, linkOf) };
  });
}
