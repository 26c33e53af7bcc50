import type { MdlMesh, MdlSkin, MeshSamples, NodeKind } from '../../formats/mdl/model.js';
import { buildAabbTree } from './aabb-tree.js';
import { listLines, numbersText, propertyLine, rowsOf, uvRowsOf } from './lines.js';

/** The name of a skin's bone, or undefined where it has none. */
export type BoneNamer = (skin: MdlSkin, joint: number) => string | undefined;

export function meshLines(kind: NodeKind, name: string, mesh: MdlMesh, nameBone: BoneNamer): string[] {
  const { dangle, details } = mesh;
  const settings = {
    ambient: mesh.ambient,
    diffuse: mesh.diffuse,
    bitmap: mesh.bitmap ?? 'NULL',
    materialname: mesh.materialName,
    render: Number(mesh.render),
    transparencyhint: mesh.transparencyHint | 0,
    ...details?.settings,
    ...(dangle && { displacement: dangle.displacement, tightness: dangle.tightness, period: dangle.period }),
  };
  const tree = kind === 'aabb' ? (details?.tree ?? buildAabbTree(mesh)) : [];
  return [
    ...Object.entries(settings).flatMap(([key, value]) => propertyLine(key, value)),
    ...geometryLines(kind, mesh, mesh.skin && weightRows(mesh.skin, name, nameBone)),
    ...tree.map(({ box, face }, at) => `  ${at === 0 ? 'aabb' : '    '} ${numbersText(box)} ${face}`),
  ];
}

/** The game takes the count of vertices in a sample from the animation's node, so the mesh is repeated there. */
export function sampleLines({ period, positions, uvs }: MeshSamples, mesh: MdlMesh | undefined): string[] {
  return [
    ...propertyLine('sampleperiod', period),
    ...(mesh ? geometryLines('animmesh', mesh) : []),
    ...listLines('animverts', rowsOf(positions, 3)),
    ...listLines('animtverts', uvRowsOf(uvs)),
  ];
}

/**
 * The compiler split vertices at both hard edges and UV seams. Here they are joined again wherever only UVs differ,
 * and all faces share a smoothing group. So a tool that ignores `normals` still finds the same edges hard.
 */
function geometryLines(kind: NodeKind, mesh: MdlMesh, weights: readonly string[] = []): string[] {
  const { indices, uvs, details, dangle } = mesh;
  const lists = Object.entries({
    verts: rowsOf(mesh.positions, 3),
    // A walkmesh is never lit, and its faces must share vertices to be neighbours.
    normals: kind === 'aabb' ? [] : rowsOf(mesh.normals, 3),
    colors: details?.colours?.some(isTinted) ? colourRows(details.colours) : [],
    constraints: dangle ? rowsOf(dangle.constraints, 1) : [],
    weights,
  }).filter(([, rows]) => rows.length > 0);

  const kept: number[] = [];
  const rowsByKey = new Map<string, number>();
  const rowOfVertex = Array.from({ length: mesh.positions.length / 3 }, (_, vertex) => {
    // Samples go by vertex, and may move two apart that start together.
    const key = kind === 'animmesh' ? String(vertex) : lists.map(([, rows]) => rows[vertex]).join();
    if (!rowsByKey.has(key)) rowsByKey.set(key, kept.push(vertex) - 1);
    return rowsByKey.get(key)!;
  });

  const furtherUvs = details?.furtherUvs ?? [];
  const hasUvs = kind === 'animmesh' || furtherUvs.length > 0 || mesh.bitmap !== undefined || uvs.some(Boolean);
  const faces = Array.from({ length: indices.length / 3 }, (_, face) => {
    const corners = [...indices.subarray(face * 3, face * 3 + 3)];
    const rows = corners.map((vertex) => rowOfVertex[vertex]);
    return `${rows.join(' ')} 1 ${hasUvs ? corners.join(' ') : '0 0 0'} ${(details?.materials[face] ?? 0) | 0}`;
  });
  const [verts = [], ...others] = lists.map(([name, rows]) =>
    listLines(
      name,
      kept.map((vertex) => rows[vertex]!),
    ),
  );
  return [
    ...verts,
    ...listLines('faces', faces),
    ...listLines('tverts', hasUvs ? uvRowsOf(uvs) : []),
    ...furtherUvs.flatMap((set, at) => listLines(`tverts${at + 1}`, set ? uvRowsOf(set) : [])),
    ...others.flat(),
  ];
}

/** Compilers fill the stream with white where the author gave no colours. */
function isTinted(byte: number, at: number): boolean {
  return at % 4 < 3 && byte !== 255;
}

function colourRows(colours: Uint8Array): string[] {
  const channels = Float32Array.from(
    colours.filter((_, at) => at % 4 < 3),
    (byte) => byte / 255,
  );
  return rowsOf(channels, 3);
}

/** A vertex with no bone follows the skin's own node. An empty row would be skipped, and shift all the later ones. */
function weightRows(skin: MdlSkin, ownName: string, nameBone: BoneNamer): string[] {
  return Array.from({ length: skin.weights.length / 4 }, (_, vertex) => {
    const influences = [0, 1, 2, 3].flatMap((influence) => {
      const weight = skin.weights[vertex * 4 + influence]!;
      const bone = weight > 0 ? nameBone(skin, skin.joints[vertex * 4 + influence]!) : undefined;
      return bone === undefined ? [] : `${bone} ${numbersText([weight])}`;
    });
    return influences.join(' ') || `${ownName} 1`;
  });
}
