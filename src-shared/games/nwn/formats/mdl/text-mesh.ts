import { ArrayPool } from '../../../../bytes/array-pool.js';
import { keepShape } from '../../../../keep-shape.js';
import type { Vec3 } from '../../../../scene/scene.js';
import type { LineScanner } from './line-scanner.js';
import { unlessNull, type MdlMesh, type MeshSamples, type NodeKind } from './model.js';
import { smoothedNormals } from './normals.js';
import { Repairs, type TextPosition } from './repairs.js';
import { readNumberRows, readWeightRows, type Numbers, type WeightRows } from './text-lists.js';
import { buildSkin } from './text-skin.js';

/** A face row: three positions, the smoothing mask, three UVs. The material that follows matters to walkmeshes only. */
const FACE = { width: 7, mask: 3, uvs: 4 };
const LIST_WIDTHS = new Map(
  Object.entries({ verts: 3, tverts: 2, normals: 3, constraints: 1, animverts: 3, animtverts: 2 }),
);
const NO_FLOATS = new Float32Array();
const NO_FACES = new Int32Array();
const NO_WEIGHTS: WeightRows = { starts: [0], bones: [], weights: [] };

/** For what is needed only while one mesh is read and built. */
const scratch = new ArrayPool(1024 * 1024);

/** The lines of one mesh node, gathered and then built into a mesh. It must be built before the next is begun. */
export class TextMesh {
  private readonly lists = new Map<string, Float32Array>();
  /** By keyword, `faces` included. */
  private readonly listPositions = new Map<string, TextPosition>();
  private faces: Int32Array = NO_FACES;
  private readonly numbers = {
    render: 1,
    transparencyhint: 0,
    displacement: 0,
    tightness: 0,
    period: 0,
    sampleperiod: 0,
  };
  private readonly colours: Record<'diffuse' | 'ambient', Vec3> = { diffuse: [1, 1, 1], ambient: [1, 1, 1] };
  private weights = NO_WEIGHTS;
  private bitmap?: string;
  private materialName?: string;

  constructor(
    private readonly kind: NodeKind,
    private readonly name: string,
    private readonly reading: { readonly repairs: Repairs; readonly pool: ArrayPool },
  ) {
    scratch.reset();
  }

  /** Reads the rest of the line, and any rows below it, if the keyword belongs to meshes. */
  read(keyword: string, scanner: LineScanner): void {
    const next = (): number => scanner.number() || 0;
    const rowWidth = keyword === 'faces' ? FACE.width : LIST_WIDTHS.get(keyword);
    if (rowWidth !== undefined) {
      this.listPositions.set(keyword, { offset: scanner.lineOffset, rowWidth });
      const rows = readNumberRows(scanner, rowWidth);
      if (keyword === 'faces') this.faces = toFaces(rows);
      else this.lists.set(keyword, toFloats(rows));
    } else if (isKeyOf(this.numbers, keyword)) this.numbers[keyword] = scanner.number(this.numbers[keyword]) || 0;
    else if (isKeyOf(this.colours, keyword)) this.colours[keyword] = [next(), next(), next()];
    else if (keyword === 'weights') this.weights = readWeightRows(scanner);
    else if (keyword === 'bitmap') this.bitmap = unlessNull(scanner.word());
    else if (keyword === 'texture0') this.bitmap = unlessNull(scanner.word()) ?? this.bitmap;
    else if (keyword === 'materialname') this.materialName = unlessNull(scanner.word());
  }

  buildSamples(): MeshSamples {
    return {
      period: this.numbers.sampleperiod,
      positions: this.floats('animverts').slice(),
      uvs: this.floats('animtverts').slice(),
    };
  }

  /** @param nodeOffset The `LineScanner.lineOffset` of the mesh's `node` line. */
  build(nodeOffset: number): MdlMesh | undefined {
    const { kind, name, numbers, colours } = this;
    const { repairs, pool } = this.reading;
    const render = kind !== 'aabb' && numbers.render !== 0;
    const verts = this.floats('verts');
    const tverts = this.floats('tverts');
    const positionCount = verts.length / 3;
    const uvCount = tverts.length / 2;
    const facesPosition = this.listPositions.get('faces');
    const faces = repairs.soundFaces(this.faces, FACE.width, positionCount, name, facesPosition);
    if (faces.length === 0) {
      if (render) repairs.noteEmptyMesh(name, { offset: nodeOffset });
      return undefined;
    }

    const { positionRows, uvRows, masks, firstInvalidUv } = cornersOf(this.faces, faces, uvCount);
    if (firstInvalidUv >= 0 && uvCount > 0 && render)
      repairs.note(
        'invalid-uv-index',
        'UV indices out of range were set to the first',
        name,
        facesPosition,
        firstInvalidUv,
      );
    const given = this.floats('normals');
    const cornerNormals =
      given.length >= verts.length
        ? gather(given, positionRows, 3, scratch)
        : smoothedNormals(verts, positionRows, masks, scratch);

    const indices = pool.uints(positionRows.length);
    const firstCorners = weld(positionRows, uvRows, cornerNormals, positionCount, indices);
    const rowPool = kind === 'animmesh' ? pool : scratch;
    const positions = pick(positionRows, firstCorners, rowPool);
    const uvs = pick(uvRows, firstCorners, rowPool);
    const { displacement, tightness, period } = numbers;
    const skin = kind === 'skin' ? buildSkin(this.weights, positions) : undefined;
    if (skin) repairs.finite(skin.weights, name, { offset: nodeOffset });
    return {
      positions: gather(verts, positions, 3, pool),
      normals: gather(cornerNormals, firstCorners, 3, pool),
      uvs: gather(tverts, uvs, 2, pool),
      indices,
      render,
      bitmap: this.bitmap,
      materialName: this.materialName,
      diffuse: colours.diffuse,
      ambient: colours.ambient,
      transparencyHint: numbers.transparencyhint,
      sourceRows: kind === 'animmesh' ? { positions, uvs, positionCount, uvCount } : undefined,
      skin,
      dangle:
        kind === 'danglymesh'
          ? { constraints: gather(this.floats('constraints'), positions, 1, pool), displacement, tightness, period }
          : undefined,
    };
  }

  private floats(list: string): Float32Array {
    return this.reading.repairs.finite(this.lists.get(list) ?? NO_FLOATS, this.name, this.listPositions.get(list));
  }
}

function toFloats({ values, length }: Numbers): Float32Array {
  const floats = scratch.floats(length);
  for (let at = 0; at < length; at++) floats[at] = values[at]!;
  return floats;
}

/** What cannot be an index becomes −1. A mask keeps its 32 bits. */
function toFaces({ values, length }: Numbers): Int32Array {
  const faces = scratch.ints(length);
  for (let at = 0; at < length; at++) faces[at] = values[at]! >= 0 && values[at]! < 2 ** 31 ? values[at]! : -1;
  for (let at = FACE.mask; at < length; at += FACE.width) faces[at] = values[at]!;
  return faces;
}

/**
 * For each corner of these faces, its rows of `verts` and `tverts`, and for each face its mask. `firstInvalidUv` is an
 * index into `rows`, or −1.
 */
function cornersOf(
  rows: Int32Array,
  faces: readonly number[],
  uvCount: number,
): { positionRows: Uint32Array; uvRows: Uint32Array; masks: Int32Array; firstInvalidUv: number } {
  const positionRows = scratch.uints(faces.length * 3);
  const uvRows = scratch.uints(faces.length * 3);
  const masks = scratch.ints(faces.length);
  let firstInvalidUv = -1;
  for (let face = 0, corner = 0; face < faces.length; face++) {
    const start = faces[face]! * FACE.width;
    masks[face] = rows[start + FACE.mask]!;
    for (let at = start; at < start + 3; at++, corner++) {
      positionRows[corner] = rows[at]!;
      const uv = rows[at + FACE.uvs]!;
      if (uv >= 0 && uv < uvCount) uvRows[corner] = uv;
      else if (firstInvalidUv < 0) firstInvalidUv = at;
    }
  }
  return { positionRows, uvRows, masks, firstInvalidUv };
}

function isKeyOf<Table extends object>(table: Table, key: string): key is keyof Table & string {
  return Object.hasOwn(table, key);
}

/** Rows that the list lacks come out as zeros. */
function gather(list: Float32Array, rows: Uint32Array, width: 1 | 2 | 3, pool: ArrayPool): Float32Array {
  const gathered = pool.floats(rows.length * width);
  for (let row = 0, to = 0; row < rows.length; row++, to += width) {
    const from = rows[row]! * width;
    if (from >= list.length) continue;
    gathered[to] = list[from]!;
    if (width > 1) gathered[to + 1] = list[from + 1]!;
    if (width > 2) gathered[to + 2] = list[from + 2]!;
  }
  return gathered;
}

function pick(list: Uint32Array, places: Uint32Array, pool: ArrayPool): Uint32Array {
  const picked = pool.uints(places.length);
  for (let at = 0; at < places.length; at++) picked[at] = list[places[at]!]!;
  return picked;
}

/** Far more variants than a real vertex has; past it, corners just get vertices of their own. */
const MOST_VARIANTS = 64;

/** Makes one vertex for each distinct position, UV and normal. Fills `indices`, and returns the first corner of each. */
function weld(
  positionRows: Uint32Array,
  uvRows: Uint32Array,
  normals: Float32Array,
  positionCount: number,
  indices: Uint32Array,
): Uint32Array {
  const firstCorners = scratch.uints(positionRows.length);
  const previousVariant = scratch.ints(positionRows.length);
  const lastVariant = scratch.ints(positionCount).fill(-1);
  let count = 0;
  for (let corner = 0; corner < positionRows.length; corner++) {
    const row = positionRows[corner]!;
    let vertex = lastVariant[row]!;
    for (let step = 1; vertex >= 0; step++) {
      const other = firstCorners[vertex]!;
      const isSame =
        uvRows[other] === uvRows[corner] &&
        normals[other * 3] === normals[corner * 3] &&
        normals[other * 3 + 1] === normals[corner * 3 + 1] &&
        normals[other * 3 + 2] === normals[corner * 3 + 2];
      if (isSame) break;
      vertex = step < MOST_VARIANTS ? previousVariant[vertex]! : -1;
    }
    if (vertex < 0) {
      vertex = count++;
      firstCorners[vertex] = corner;
      previousVariant[vertex] = lastVariant[row]!;
      lastVariant[row] = vertex;
    }
    indices[corner] = vertex;
  }
  return firstCorners.subarray(0, count);
}

keepShape(new TextMesh('trimesh', '', { repairs: new Repairs(''), pool: scratch }));
