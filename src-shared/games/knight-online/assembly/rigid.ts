import type { mat4 } from 'gl-matrix';
import { extensionOf } from '../../../names.js';
import type { Geometry } from '../../../scene/scene.js';
import type { Decoder } from '../../resources.js';
import { readPlainMesh, readProgressiveMesh, refine, type ProgressiveMesh, type RigidMesh } from '../formats/meshes.js';
import type { Build } from './build.js';
import { rigidGeometry } from './space.js';

const FINE_STEP = 0.1;

/** Cloaks are the plain meshes. */
export function rigidReaderFor(name: string): Decoder<RigidMesh | ProgressiveMesh> {
  return extensionOf(name) === 'n3mesh' ? readPlainMesh : readProgressiveMesh;
}

/** At the level of detail that was asked for. */
export function detailedGeometry(build: Build, mesh: RigidMesh | ProgressiveMesh, matrix?: mat4): Geometry {
  if (!('splits' in mesh)) return rigidGeometry(mesh, build.size, matrix);
  if (mesh.splits.length > 0) build.levelStep = FINE_STEP;
  return rigidGeometry(refine(mesh, build.detail), build.size, matrix);
}
