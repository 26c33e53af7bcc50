import { viewOf } from '../../../../bytes/view.js';
import { LIMITS } from '../../../../limits.js';
import { describeDamage } from '../../../damage.js';
import type { Cursor } from '../cursor.js';
import type { Model, Piece, Section, Surface } from '../model.js';
import { decodeVertices, type Element } from './vertices.js';

interface RenderMesh {
  readonly sections: readonly Section[];
  readonly external?: string;
}

const LAST_STREAM = 255;
const UNUSED_TYPE = 17;

type Geometry = Pick<Model, 'pieces' | 'shadowTriangles' | 'externalMeshes' | 'damage'>;

export function readGeometry(cursor: Cursor, name: (field: string) => string): Geometry {
  const stored = cursor.list(8, 'pieces', () => ({
    name: name('piece name'),
    lods: cursor.list(11, 'levels of detail', () => ({
      distance: cursor.f32('distance'),
      slot: cursor.u8('material slot'),
      isTranslucent: cursor.u8('translucency') !== 0,
      // A flag for casting shadows comes first.
      sections: [...new Set(cursor.skip(1).list(4, 'sections', () => cursor.u32('section')))],
    })),
  }));
  const count = cursor.u32('count of meshes');
  cursor.take(8, 'mesh totals');
  const meshes = cursor.repeat(count, 4, 'meshes', () => readMesh(cursor));
  const [visible, shadow] = meshes;

  const incompletePieces = new Set<string>();
  const pieces = stored.map((piece): Piece => ({
    name: piece.name,
    lods: piece.lods.map(({ sections, ...lod }) => {
      const of = (mesh?: RenderMesh): Section[] => sections.flatMap((index) => mesh?.sections[index] ?? []);
      if (visible?.external === undefined && of(visible).length < sections.length) {
        incompletePieces.add(piece.name);
      }
      return { ...lod, sections: of(visible), shadows: of(shadow) };
    }),
  }));
  return {
    pieces,
    shadowTriangles: meshes.slice(1).reduce((sum, mesh) => sum + trianglesOf(mesh.sections), 0),
    externalMeshes: meshes.flatMap(({ external }) => external ?? []),
    damage: Array.from(incompletePieces, (piece) =>
      describeDamage(`the piece "${piece}" lists a section that does not exist`, { origin: cursor.source }),
    ),
  };
}

export function trianglesOf(sections: readonly Section[]): number {
  return sections.reduce((sum, { triangles }) => sum + triangles, 0);
}

function readMesh(cursor: Cursor): RenderMesh {
  if (cursor.u32('external mesh flag') !== 0) {
    const external = cursor.skip(4).text('name of an external mesh');
    cursor.u32('end of an external mesh');
    return { sections: [], external };
  }
  const vertexSize = cursor.skip(8).u32('size of the vertices');
  const indexSize = cursor.u32('size of the indices');
  const buffers = { vertices: cursor.take(vertexSize, 'vertices'), indices: viewOf(cursor.take(indexSize, 'indices')) };
  const declarations = cursor.list(4, 'vertex declarations', () => readDeclaration(cursor));
  const sections = cursor.list(36, 'sections', (index) => readSection(cursor, index, buffers, declarations));
  if (trianglesOf(sections) * 6 > indexSize * LIMITS.reuse) {
    throw cursor.error(`the sections have far more triangles than ${indexSize} bytes of indices hold`);
  }
  return { sections };
}

function readDeclaration(cursor: Cursor): Element[] {
  const size = cursor.u32('size of a vertex declaration');
  const all = cursor.repeat(Math.floor(size / 8), 8, 'vertex elements', () => {
    const [stream, offset] = [cursor.u16('stream'), cursor.u16('offset')];
    const [type = 0, , usage = 0, usageIndex = 0] = cursor.take(4, 'vertex element');
    return { stream, offset, type, usage, usageIndex };
  });
  cursor.skip(size % 8);
  const end = all.findIndex(({ stream }) => stream === LAST_STREAM);
  return all
    .slice(0, end < 0 ? undefined : end)
    .filter(({ type }) => type !== UNUSED_TYPE)
    .toSorted((a, b) => a.usageIndex - b.usageIndex);
}

function readSection(
  cursor: Cursor,
  number: number,
  buffers: { readonly vertices: Uint8Array; readonly indices: DataView },
  declarations: readonly Element[][],
): Section {
  const start = cursor.offset;
  const [
    firstVertex = 0,
    vertexCount = 0,
    stride = 0,
    firstIndex = 0,
    base = 0,
    triangles = 0,
    ,
    boneCount = 0,
    layout,
  ] = cursor.repeat(9, 4, 'fields of a section', () => cursor.u32('section'));
  const bones = cursor.take(boneCount, 'bones of a section');
  const isLittle = !cursor.isBigEndian;
  const fault = (problem: string): Error => cursor.error(`section ${number}: ${problem}`, start);
  const fits = (firstIndex + triangles * 3) * 2 <= buffers.indices.byteLength;

  function decode(): Surface {
    if (!fits) throw fault(`its ${triangles} triangles lie beyond the indices`);
    const elements = declarations[layout!];
    if (!elements) throw fault(`there is no vertex declaration ${layout}`);
    const indices = new Uint32Array(triangles * 3);
    let [first, end] = [Infinity, 0];
    for (let at = 0; at < indices.length; at++) {
      const index = (indices[at] = (base | 0) + buffers.indices.getUint16((firstIndex + at) * 2, isLittle));
      if (index < first) first = index;
      if (index >= end) end = index + 1;
    }
    const holds = (last: number): boolean => last * stride <= buffers.vertices.length;
    if (first < 0 || stride === 0 || !holds(end)) throw fault('its triangles use vertices that do not exist');
    // The stated run is taken where it is true, as it may include vertices that no triangle uses.
    if (firstVertex <= first && firstVertex + vertexCount >= end && holds(firstVertex + vertexCount)) {
      [first, end] = [firstVertex, firstVertex + vertexCount];
    }
    const view = viewOf(buffers.vertices.subarray(first * stride, end * stride));
    const run = { view, count: end - first, stride, isLittle, elements, bones, fault };
    return { ...decodeVertices(run), indices: indices.map((index) => index - first) };
  }
  // One that does not fit must still be decoded, to be reported.
  return { triangles: fits ? triangles : 1, decode };
}
