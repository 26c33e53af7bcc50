import type { Lod, Piece, Surface } from '../model.js';
import { entries, entry, numbersIn, textOf, valuesOf, type List } from './syntax.js';

export interface Context {
  /** The entries of `on-load-cmds`. */
  readonly commands: List;
  /** Undefined for a name that no node has, which is then noted as damage. */
  nodeNamed(name: string, user: string, list: List): number | undefined;
  /** @param list Gives the line number. */
  reportDamage(problem: string, list: List): void;
}

const MOST_INFLUENCES = 16;
const LAST_SLOT = 255;

/** Shapes that a group names are the levels of one piece. Any other is a piece of its own. */
export function readPieces(shapes: readonly List[], context: Context): Piece[] {
  const deformers = entries(context.commands, 'add-deformer').flatMap((each) => entries(each, 'skel-deformer'));
  const deformerOf = new Map(deformers.map((each) => [textOf(entry(each, 'target'))?.toLowerCase(), each]));
  const all = shapes.map((shape, index) => {
    const name = textOf(shape) ?? `shape${index}`;
    return { name, lod: readShape(shape, name, deformerOf.get(name.toLowerCase()), context) };
  });
  const byName = new Map(all.toReversed().map((shape) => [shape.name.toLowerCase(), shape]));
  const grouped = new Set<object>();
  const groups = entries(context.commands, 'lod-groups').flatMap((each) => entries(each, 'create-lod-group'));
  const pieces = groups.map((group): Piece => {
    const distances = numbersIn(valuesOf(entry(group, 'lod-dists')));
    const lods = valuesOf(entry(group, 'shapes')).map((name, level): Lod => {
      const shape = byName.get(String(name).toLowerCase());
      if (shape) grouped.add(shape);
      const lod = shape?.lod ?? { slot: 0, isTranslucent: false, sections: [], shadows: [] };
      return { ...lod, distance: distances[level] ?? 0 };
    });
    return { name: textOf(group) ?? 'piece', lods: lods.toSorted((a, b) => a.distance - b.distance) };
  });
  return [...pieces, ...all.flatMap((shape) => (grouped.has(shape) ? [] : { name: shape.name, lods: [shape.lod] }))];
}

function readShape(shape: List, name: string, deformer: List | undefined, context: Context): Lod {
  const mesh = entry(shape, 'geometry', 'mesh');
  const slotEntry = [shape, entry(shape, 'appearance', 'material'), entry(shape, 'appearance', 'pc-mat')]
    .map((owner) => entry(owner, 'material-index') ?? entry(owner, /^texture-ind(ex|ices)$/))
    .find(Boolean);
  const [slot = 0] = numbersIn(valuesOf(slotEntry));
  const triangles = Math.floor(valuesOf(entry(mesh, 'tri-fs')).length / 3);
  const parent = textOf(entry(shape, 'parent'));
  const surface = triangles > 0 ? readSurface(mesh, name, { shape, deformer, parent }, context) : undefined;
  return {
    distance: 0,
    slot: Number.isInteger(slot) && slot >= 0 && slot <= LAST_SLOT ? slot : 0,
    isTranslucent: false,
    sections: surface ? [{ triangles, decode: () => surface }] : [],
    shadows: [],
  };
}

interface Binding {
  readonly shape: List;
  readonly deformer?: List;
  /** The node that a shape without weights follows. */
  readonly parent?: string;
}

interface Stream {
  readonly rows: List;
  /** An index into `rows` for each corner. */
  readonly order: number[];
}

/** Positions, normals and UVs are indexed apart. Each combination that occurs becomes a vertex. Undefined if damaged. */
function readSurface(mesh: List | undefined, name: string, binding: Binding, context: Context): Surface | undefined {
  const reportDamage = (problem: string): undefined => {
    context.reportDamage(`the shape "${name}" ${problem}`, binding.shape);
    return undefined;
  };
  const corners = numbersIn(valuesOf(entry(mesh, 'tri-fs')));
  corners.length -= corners.length % 3;
  const stream = (values: List | undefined, indexWord: RegExp, what: string): Stream | undefined => {
    const rows = valuesOf(values);
    const own = numbersIn(valuesOf(entry(mesh, indexWord)));
    const order = rows.length === 0 ? [] : own.length > 0 ? own.slice(0, corners.length) : corners;
    if (rows.length > 0 && order.length < corners.length) return reportDamage(`has too few indices for its ${what}`);
    const stray = order.find((index) => rows[index] === undefined);
    if (stray !== undefined)
      return reportDamage(`has the index ${stray}, which is not among its ${rows.length} ${what}`);
    return { rows, order };
  };
  const firstUvs = entries(mesh, /^uvs(_\d+)?$/).toSorted((a, b) => String(a[0]).localeCompare(String(b[0])))[0];
  const points = stream(entry(mesh, 'vertex'), /^tri-fs$/, 'vertices');
  const normals = points && stream(entry(mesh, 'normals'), /^nrm-fs$/, 'normals');
  const uvs = normals && stream(firstUvs, /^tex-fs(_?\d+)?$/, 'UVs');
  if (!points || !normals || !uvs) return undefined;
  if (points.rows.length === 0) return reportDamage('has triangles and no vertices');

  const vertexOf = new Map<string, number>();
  const firstCorners: number[] = [];
  const indices = Uint32Array.from(corners, (point, corner) => {
    const key = `${point} ${normals.order[corner]} ${uvs.order[corner]}`;
    if (!vertexOf.has(key)) vertexOf.set(key, firstCorners.push(corner) - 1);
    return vertexOf.get(key)!;
  });
  const gather = ({ rows, order }: Stream, width: number): Float32Array => {
    const values = new Float32Array(firstCorners.length * width);
    for (const [vertex, corner] of firstCorners.entries()) {
      values.set(numbersIn(rows[order[corner]!]).slice(0, width), vertex * width);
    }
    return values;
  };
  const usedPoints = firstCorners.map((corner) => corners[corner]!);
  return {
    positions: gather(points, 3),
    normals: normals.rows.length > 0 ? gather(normals, 3) : undefined,
    uvs: gather(uvs, 2),
    indices,
    ...readWeights(usedPoints, `the shape "${name}"`, binding, context),
  };
}

function readWeights(
  points: readonly number[],
  user: string,
  { shape, deformer, parent }: Binding,
  context: Context,
): Pick<Surface, 'nodes' | 'weights'> {
  const bones = valuesOf(entry(deformer, 'influences')).map(
    (name) => context.nodeNamed(String(name), user, deformer ?? shape) ?? 0,
  );
  const fallback = bones[0] ?? (parent ? context.nodeNamed(parent, user, shape) : undefined) ?? 0;
  const sets = valuesOf(entry(deformer, 'weightsets'));
  let hasStrayWeight = false;
  const lists = points.map((point) => {
    const numbers = numbersIn(sets[point]);
    const pairs = numbers.flatMap((bone, at) =>
      at % 2 === 0 && numbers[at + 1]! > 0 ? { bone, weight: numbers[at + 1]! } : [],
    );
    const known = pairs.filter(({ bone }) => bones[bone] !== undefined);
    hasStrayWeight ||= known.length < pairs.length;
    return known.toSorted((a, b) => b.weight - a.weight).slice(0, MOST_INFLUENCES);
  });
  if (hasStrayWeight) context.reportDamage(`${user} has a weight for no influence`, deformer ?? shape);
  const width = Math.ceil(lists.reduce((most, list) => Math.max(most, list.length), 1) / 4) * 4;
  const nodes = new Uint16Array(points.length * width).fill(fallback);
  const weights = new Float32Array(nodes.length);
  for (const [vertex, list] of lists.entries()) {
    for (const [part, { bone, weight }] of list.entries()) {
      nodes[vertex * width + part] = bones[bone]!;
      weights[vertex * width + part] = weight;
    }
  }
  return { nodes, weights };
}
