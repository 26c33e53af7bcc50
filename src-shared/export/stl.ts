import { vec3 } from 'gl-matrix';
import { encodeUtf8 } from '../bytes/code-pages.js';
import { createWarning } from '../diagnostics/diagnostic.js';
import { counted } from '../names.js';
import { boundsOf } from '../scene/bounds.js';
import { posedGeometries } from '../scene/deform.js';
import { Poser } from '../scene/pose.js';
import type { Geometry, Scene, Vec3 } from '../scene/scene.js';
import { COLLISION, isCollision } from './collision.js';
import type { Exported, Moment } from './exported.js';

type Triangle = readonly [Vec3, Vec3, Vec3];

const HEADER_SIZE = 80;
const FACET_SIZE = 50;

/**
 * Z up, facing −Y, in millimetres, standing on zero. Life size unless `height`, in millimetres, is given. The format
 * names nothing, so collision gets a file of its own, which lines up with the first.
 */
export function exportStl(scene: Scene, { clip, time }: Moment, stem: string, height?: number): Exported {
  const poser = new Poser(scene);
  const posed = (wantsCollision: boolean): Geometry[] =>
    posedGeometries(
      poser,
      clip,
      time,
      scene.meshes.filter((mesh) => isCollision(scene, mesh) === wantsCollision),
    );
  const [drawn, collision] = [posed(false), posed(true)];
  const bounds = boundsOf(drawn) ?? boundsOf(collision);
  if (!bounds) throw new Error('nothing is drawn, so there is nothing to print');
  const floor = bounds.min[1];
  const tallness = bounds.max[1] - floor;
  if (height !== undefined && tallness < 1e-6) throw new Error('it is flat, so it cannot be scaled to a height');
  const scale = height === undefined ? 1000 : height / tallness;

  const trianglesOf = ({ positions, indices }: Geometry): Triangle[] => {
    const corner = (at: number): Vec3 => {
      const from = indices[at]! * 3;
      return [positions[from]! * scale, -positions[from + 2]! * scale, (positions[from + 1]! - floor) * scale];
    };
    return Array.from({ length: indices.length / 3 }, (_, face): Triangle => {
      return [corner(face * 3), corner(face * 3 + 1), corner(face * 3 + 2)];
    });
  };
  const triangles = drawn.flatMap(trianglesOf);
  const files = [
    { name: `${stem}.stl`, facets: triangles },
    { name: `${stem}_${COLLISION}.stl`, facets: collision.flatMap(trianglesOf) },
  ].filter(({ facets }) => facets.length > 0);

  const openEdges = countOpenEdges(triangles, scale * 1e-5);
  const advice = 'close the holes in a slicer or mesh editor before printing';
  return {
    files: files.map(({ name, facets }) => ({ name, bytes: encodeFacets(facets) })),
    warnings:
      openEdges > 0
        ? [createWarning('open-shells', `The mesh has open shells (${counted(openEdges, 'open edge')}): ${advice}`)]
        : [],
  };
}

function encodeFacets(triangles: readonly Triangle[]): Uint8Array {
  const bytes = new Uint8Array(HEADER_SIZE + 4 + triangles.length * FACET_SIZE);
  const view = new DataView(bytes.buffer);
  bytes.set(encodeUtf8('Menagerie, millimetres'));
  view.setUint32(HEADER_SIZE, triangles.length, true);
  for (const [facet, [a, b, c]] of triangles.entries()) {
    const normal = vec3.cross([0, 0, 0], vec3.subtract([0, 0, 0], b, a), vec3.subtract([0, 0, 0], c, a));
    for (const [slot, value] of [...vec3.normalize(normal, normal), ...a, ...b, ...c].entries()) {
      view.setFloat32(HEADER_SIZE + 4 + facet * FACET_SIZE + slot * 4, value, true);
    }
  }
  return bytes;
}

/** In a closed shell, every edge is walked as often one way as the other. Corners within `tolerance` are one. */
function countOpenEdges(triangles: readonly Triangle[], tolerance: number): number {
  const balance = new Map<string, number>();
  for (const triangle of triangles) {
    const corners = triangle.map((corner) => corner.map((value) => Math.round(value / tolerance)).join());
    for (const [side, from] of corners.entries()) {
      const to = corners[(side + 1) % 3]!;
      if (from === to) continue;
      const edge = from < to ? `${from} ${to}` : `${to} ${from}`;
      balance.set(edge, (balance.get(edge) ?? 0) + (from < to ? 1 : -1));
    }
  }
  return [...balance.values()].filter(Boolean).length;
}
