import fs from 'node:fs';
import path from 'node:path';
import { validateBytes } from 'gltf-validator';
import { AnimationMixer, LoopOnce, Mesh, Vector3 } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';

// Exports are read back by three.js and the Khronos validator, which share no code with ours.

const ERROR = 0;
const WARNING = 1;

export async function validatorComplaints(file: string) {
  const { issues } = await validateBytes(new Uint8Array(fs.readFileSync(file)), {
    externalResourceFunction: async (uri) => new Uint8Array(fs.readFileSync(path.join(path.dirname(file), uri))),
  });
  const serious = issues.messages.filter(({ severity }) => severity === ERROR || severity === WARNING);
  return serious.map(({ code, pointer, message }) => `${code} at ${pointer}: ${message}`);
}

export function jsonOfGlb(file: string) {
  const bytes = fs.readFileSync(file);
  return JSON.parse(bytes.toString('utf8', 20, 20 + bytes.readUInt32LE(12)));
}

export type Point = [number, number, number];
export type Triangle = [Vector3, Vector3, Vector3];

export async function loadGlb(file: string) {
  // Decoding pictures needs a browser, and shapes do not need them.
  const loader = new GLTFLoader().register(() => ({ name: 'no textures', loadTexture: async () => null as never }));
  const gltf = await loader.parseAsync(new Uint8Array(fs.readFileSync(file)).buffer, '');

  /** The drawn triangles in the game's space, at rest or in an animation. */
  function triangles(animation?: string, time = 0) {
    const mixer = new AnimationMixer(gltf.scene);
    if (animation !== undefined) {
      const clip = gltf.animations.find(({ name }) => name.toLowerCase() === animation.toLowerCase());
      if (!clip) throw new Error(`${file} has no animation ${animation}`);
      const action = mixer.clipAction(clip).setLoop(LoopOnce, 1);
      action.clampWhenFinished = true;
      action.play();
      mixer.update(time);
    }
    gltf.scene.updateMatrixWorld(true);
    const found: Triangle[] = [];
    gltf.scene.traverse((object) => {
      if (!(object instanceof Mesh)) return;
      const { index } = object.geometry;
      const corner = (at: number) => {
        const { x, y, z } = object.getVertexPosition(index.getX(at), new Vector3()).applyMatrix4(object.matrixWorld);
        return new Vector3(-x, z, y);
      };
      for (let at = 0; at < index.count; at += 3) found.push([corner(at), corner(at + 1), corner(at + 2)]);
    });
    mixer.stopAllAction();
    return found;
  }

  return { animations: gltf.animations, triangles };
}

export interface Shape {
  area: number;
  centroid: Point;
  min: Point;
  max: Point;
}

export function shapeOf(triangles: Triangle[]): Shape {
  const [centroid, min, max] = [new Vector3(), new Vector3().setScalar(Infinity), new Vector3().setScalar(-Infinity)];
  let area = 0;
  for (const [a, b, c] of triangles) {
    const own = b.clone().sub(a).cross(c.clone().sub(a)).length() / 2;
    area += own;
    centroid.addScaledVector(a.clone().add(b).add(c), own / 3);
    if (own <= 1e-9) continue;
    min.min(a).min(b).min(c);
    max.max(a).max(b).max(c);
  }
  return { area, centroid: centroid.divideScalar(area).toArray(), min: min.toArray(), max: max.toArray() };
}

/** The corpus's rule: area within 2 %, and each point within 1 % of the expected box's diagonal. */
export function disagreements(actual: Shape, expected: Shape) {
  const distance = (a: Point, b: Point) => new Vector3(...a).distanceTo(new Vector3(...b));
  const tolerance = distance(expected.min, expected.max) / 100;
  const points = (['centroid', 'min', 'max'] as const).filter(
    (key) => !(distance(actual[key], expected[key]) <= tolerance),
  );
  const keys = Math.abs(actual.area - expected.area) <= expected.area * 0.02 ? points : (['area', ...points] as const);
  return keys.map((key) => `${key} is ${JSON.stringify(actual[key])}, expected ${JSON.stringify(expected[key])}`);
}
