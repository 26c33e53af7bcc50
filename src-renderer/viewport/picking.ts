import { Raycaster, Vector3, type PerspectiveCamera, type Vector2 } from 'three';
import { posedGeometries } from '../../src-shared/scene/deform.js';
import { clipTime } from '../../src-shared/scene/motion/clock.js';
import type { Performance } from '../../src-shared/scene/motion/performance.js';

/** The nearest mesh that is drawn at a point of the view, which runs from −1 to 1 with Y up. */
export function pickMesh(
  performance: Performance,
  clock: number,
  camera: PerspectiveCamera,
  point: Vector2,
  isTwoSided: boolean,
): number | undefined {
  const { poser, clip } = performance;
  const caster = new Raycaster();
  caster.setFromCamera(point, camera);
  const shapes = poser.scene.meshes.map((mesh, index) => ({ ...mesh, geometry: performance.geometryAt(index, clock) }));
  const [a, b, c, hit] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
  const viewing = { clock, camera: camera.matrixWorld.elements };
  let nearest: { mesh: number; distance: number } | undefined;

  for (const [mesh, { positions, indices }] of posedGeometries(
    poser,
    clip,
    clipTime(clip, clock),
    shapes,
    viewing,
  ).entries()) {
    const { doubleSided } = performance.materialAt(mesh, clock);
    if (performance.opacityAt(mesh, clock) <= 0) continue;
    for (let at = 0; at < indices.length; at += 3) {
      for (const [corner, vertex] of [a, b, c].entries()) vertex.fromArray(positions, indices[at + corner]! * 3);
      if (!caster.ray.intersectTriangle(a, b, c, !doubleSided && !isTwoSided, hit)) continue;
      const distance = hit.distanceTo(camera.position);
      if (distance < (nearest?.distance ?? Infinity)) nearest = { mesh, distance };
    }
  }
  return nearest?.mesh;
}
