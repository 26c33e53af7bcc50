import type { SceneNode } from '../../../scene/scene.js';
import type { Placed, Transform } from '../formats/blocks.js';
import { readCollisionMesh } from '../formats/meshes.js';
import type { Build, Loaded } from './build.js';
import { collisionGeometry, NO_TURN, toScenePlace, toSceneTurn } from './space.js';

/** The node of a shape or a character as a whole. */
export function addPlaced(
  build: Build,
  { file, content }: Loaded<Transform>,
  node: Partial<SceneNode> & { name: string },
): number {
  const { position, rotation, scale } = content;
  return build.addNode({
    kind: 'shape',
    resource: file,
    translation: toScenePlace(position, build.size),
    // The game takes a w of exactly 0 to mean that there is no rotation.
    rotation: rotation[3] === 0 ? NO_TURN : toSceneTurn(rotation),
    scale,
    ...node,
  });
}

/** What it is bumped into by, and what it is climbed on. */
export function addCollision(build: Build, placed: Loaded<Placed>, parent: number): void {
  const { collisionMesh, climbMesh } = placed.content;
  for (const [name, reference] of Object.entries({ collision: collisionMesh, climb: climbMesh })) {
    const mesh = build.follow(placed, 'collision mesh', reference, readCollisionMesh);
    if (!mesh) continue;
    const node = build.addNode({ name, kind: 'collision', parent, resource: mesh.file });
    build.addGuide(node, 'collision', collisionGeometry(mesh.content, build.size));
  }
}
