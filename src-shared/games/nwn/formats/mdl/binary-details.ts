import type { Blocks } from './binary-blocks.js';
import { unlessNull, type AabbEntry, type MeshDetails, type NodeKind, type Property } from './model.js';

/** Offsets from the start of the node. */
const MESH = { faces: 0x78, specular: 0xc4, shininess: 0xd0, renderHint: 0xe4, rotateTexture: 0x265 };
const STREAMS = { vertexCount: 0x230, uvs: 0x234, colours: 0x248 };
const NUMBERS = { inheritcolor: 0x18, shadow: 0xd4, beaming: 0xd8, tilefade: 0x1e8 };
const TEXTURES = { texture1: 0x128, texture2: 0x168 };
const RENDER_HINTS = [undefined, 'None', 'NormalAndSpecMapped', 'NormalTangents'];
/** An animmesh's sample period, and a walkmesh's tree. */
const OWN_FIELD = 0x270;
const FACE = { size: 32, material: 16 };
const AABB_SIZE = 40;
const MOST_UV_SETS = 4;

/** `faces` are the numbers, in the file, of the faces that the mesh kept. */
export function readMeshDetails(
  blocks: Blocks,
  at: number,
  kind: NodeKind,
  name: string,
  faces: readonly number[],
): MeshDetails {
  const count = blocks.model.seek(at + STREAMS.vertexCount).u16('vertex count');
  const uvSetCount = Math.min(MOST_UV_SETS, blocks.model.u16('UV set count'));
  const records = blocks.items(at + MESH.faces, FACE.size, `faces of ${name}`);
  const recordCount = records.remaining / FACE.size;
  const uvSet = (set: number): Float32Array | undefined => {
    const values = blocks.floatStream(at + STREAMS.uvs + set * 4, count * 2, `UVs of ${name}`);
    return values && blocks.repairs.finite(values, name);
  };
  return {
    settings: readSettings(blocks, at, kind),
    // Faces that the newest compiler folded in from sibling meshes have no record.
    materials: Uint32Array.from(faces, (face) =>
      face < recordCount ? records.seek(face * FACE.size + FACE.material).u32('material') : 0,
    ),
    furtherUvs: Array.from({ length: Math.max(0, uvSetCount - 1) }, (_, set) => uvSet(set + 1)),
    colours: blocks.stream(at + STREAMS.colours, count * 4, `colours of ${name}`)?.take(count * 4, 'colours'),
    tree: kind === 'aabb' ? blocks.optional('boxes', name, () => readTree(blocks, at, faces.length)) : undefined,
  };
}

function readSettings(blocks: Blocks, at: number, kind: NodeKind): Record<string, Property | undefined> {
  const read = (offsets: Record<string, number>, field: (at: number, name: string) => Property | undefined): object =>
    Object.fromEntries(Object.entries(offsets).map(([name, offset]) => [name, field(at + offset, name)]));
  return {
    specular: blocks.vec3(at + MESH.specular, 'specular'),
    shininess: blocks.f32(at + MESH.shininess, 'shininess'),
    ...read(TEXTURES, (offset, name) => unlessNull(blocks.text(offset, 64, name))),
    ...read(NUMBERS, (offset, name) => blocks.u32(offset, name) | 0),
    renderhint: RENDER_HINTS[blocks.u32(at + MESH.renderHint, 'render hint')],
    rotatetexture: Number(blocks.model.seek(at + MESH.rotateTexture).u8('rotate texture') !== 0),
    sampleperiod: kind === 'animmesh' ? blocks.f32(at + OWN_FIELD, 'sample period') : undefined,
  };
}

/** Undefined unless it is a whole tree, with each face in one leaf. */
function readTree(blocks: Blocks, at: number, faceCount: number): AabbEntry[] | undefined {
  const entries: AabbEntry[] = [];
  const unseen = new Set(Array(faceCount).keys());
  const waiting = [blocks.u32(at + OWN_FIELD, 'tree')];
  for (let next; (next = waiting.pop()) !== undefined;) {
    if (next === 0 || entries.length >= faceCount * 2) return undefined;
    const entry = blocks.region(next, AABB_SIZE, 'box');
    const box = [...entry.f32s(6, 'box')];
    const [left, right, face] = [entry.u32('left'), entry.u32('right'), entry.i32('face')];
    if (!box.every(Number.isFinite) || (face >= 0 && !unseen.delete(face))) return undefined;
    if (face < 0) waiting.push(right, left);
    entries.push({ box, face: Math.max(-1, face) });
  }
  return unseen.size === 0 ? entries : undefined;
}
