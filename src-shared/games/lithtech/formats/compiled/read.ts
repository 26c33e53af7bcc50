import { hasTag, untilNul } from '../../../../bytes/byte-reader.js';
import { decodeText, type CodePage } from '../../../../bytes/code-pages.js';
import { FormatError } from '../../../../bytes/format-error.js';
import type { Origin } from '../../../../diagnostics/diagnostic.js';
import { counted } from '../../../../names.js';
import { Cursor } from '../cursor.js';
import type { Model, ModelNode, Socket } from '../model.js';
import { readAnimations, type AnimationCounts } from './animations.js';
import { readGeometry } from './meshes.js';
import { readPhysics, readPlace } from './physics.js';

type NameReader = (field: string) => string;
/** All that follows the sockets. */
type Tail = Omit<Model, 'form' | 'nodes' | 'animations' | 'weightSets' | 'sockets'>;

const REFUSED_VERSIONS: Readonly<Record<number, string>> = { 42: 'F.E.A.R. 2', 44: 'Gotham City Impostors' };
const HEADER_WORDS = 21;
const NODE_SIZE = 39;
const NO_GEOMETRY = { pieces: [], bodies: [], constraintCount: 0, shadowTriangles: 0, externalMeshes: [], damage: [] };

export function isCompiledModel(start: Uint8Array): boolean {
  return hasTag(start, 'MODL') || hasTag(start, 'LDOM');
}

export function readCompiledModel(bytes: Uint8Array, source: Origin, codePage?: CodePage): Model {
  if (!isCompiledModel(bytes)) throw new FormatError(source, 'it is not a model: it does not start with "MODL"');
  const cursor = new Cursor(bytes, source, codePage);
  cursor.acceptTag('MODL');
  const version = cursor.u32('version');
  if (version !== 33 && version !== 34) {
    const game = REFUSED_VERSIONS[version];
    const problem = `Model00p version ${version}${game ? `, of ${game},` : ''} is not supported: only 33 and 34 are`;
    throw new FormatError(source, problem);
  }
  const header = cursor.repeat(HEADER_WORDS, 4, 'counts in the header', () => cursor.u32('header'));
  const wordAt = (offset: number): number => header[offset / 4 - 2]!;
  const counts: AnimationCounts = {
    animations: wordAt(12),
    nodes: wordAt(16),
    layouts: wordAt(40),
    animationBytes: wordAt(88),
  };
  const name = nameReader(cursor, cursor.take(wordAt(44), 'names'));
  const nodes = readNodes(cursor, counts.nodes, name);
  const animations = readAnimations(cursor, counts, name);
  const weightSets = cursor.list(8, 'weight sets', () => ({
    name: name('name of a weight set'),
    weights: cursor.list(4, 'weights', () => cursor.f32('weight')),
  }));
  const sockets = cursor.list(40, 'sockets', (): Socket => {
    const [node, title] = [cursor.u32('node of a socket'), name('socket name')];
    const [rotation, position] = [cursor.quat('socket rotation'), cursor.vec3('socket position')];
    const size = cursor.f32('socket scale');
    return { name: title, node, rotation, position, scale: [size, size, size] };
  });
  const tail = readEitherTail(cursor, version, { animations: animations.length, pieces: wordAt(20) }, name);
  return { form: 'Model00p', nodes, animations, weightSets, sockets, ...tail };
}

function nameReader(cursor: Cursor, block: Uint8Array): NameReader {
  const names = new Map([[0, decodeText(untilNul(block), cursor.codePage)]]);
  return (field) => {
    const offset = cursor.u32(field);
    if (!names.has(offset)) {
      if (offset >= block.length) throw cursor.error(`${field}: it lies beyond the names`, cursor.offset - 4);
      names.set(offset, decodeText(untilNul(block.subarray(offset)), cursor.codePage));
    }
    return names.get(offset)!;
  };
}

/** They are stored depth first, each with the number of its children. */
function readNodes(cursor: Cursor, count: number, name: NameReader): ModelNode[] {
  const open: { node: number; childrenLeft: number }[] = [];
  return cursor.repeat(count, NODE_SIZE, 'nodes', (node) => {
    while (open.at(-1)?.childrenLeft === 0) open.pop();
    const parent = open.at(-1);
    if (parent) parent.childrenLeft--;
    const title = name('node name');
    const flags = cursor.skip(2).u8('node flags');
    const place = readPlace(cursor, 'a node');
    open.push({ node, childrenLeft: cursor.u32('count of children') });
    return { name: title, parent: parent?.node ?? -1, flags, ...place };
  });
}

/** Nothing announces District 187's extra block. The right reading is the one that ends on the last byte. */
function readEitherTail(
  cursor: Cursor,
  version: number,
  counts: Record<'animations' | 'pieces', number>,
  name: NameReader,
): Tail {
  const start = cursor.offset;
  let withSurplus: Tail | undefined;
  let furthest = { offset: -1, error: undefined as unknown };
  for (const layout of ['standard', 'district187'] as const) {
    try {
      cursor.seek(start);
      if (layout === 'district187') skipDistrictBlock(cursor, counts.animations);
      const tail = { ...readTail(cursor, version, name), version, layout, isBigEndian: cursor.isBigEndian };
      // The wrong layout easily reads as a model without geometry.
      const isBare = tail.pieces.length === 0;
      if (isBare && layout === 'district187' && counts.pieces > 0) throw cursor.error('its pieces are missing');
      if (cursor.remaining === 0) return tail;
      const surplus = cursor.error(`the model ends with ${counted(cursor.remaining, 'byte')} left over`);
      if (isBare) throw surplus;
      withSurplus ??= { ...tail, damage: [...tail.damage, surplus.diagnostic] };
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      if (cursor.offset > furthest.offset) furthest = { offset: cursor.offset, error };
    }
  }
  if (withSurplus) return withSurplus;
  throw furthest.error;
}

function skipDistrictBlock(cursor: Cursor, animations: number): void {
  for (let animation = 0; animation < animations; animation++) {
    cursor.take(cursor.u32('count of animation records') * 20, 'animation records');
  }
  cursor.take(cursor.u32('count of transitions') * 16, 'transitions');
}

function readTail(cursor: Cursor, version: number, name: NameReader): Tail {
  // Version 33 counts the model itself.
  const count = Math.max(0, cursor.u32('count of child models') - (version === 33 ? 1 : 0));
  const childModels = cursor.repeat(count, 2, 'child models', () => cursor.text('child model'));
  if (cursor.u8('geometry flag') === 0) return { childModels, ...NO_GEOMETRY };
  return { childModels, ...readPhysics(cursor), ...readGeometry(cursor, name) };
}
