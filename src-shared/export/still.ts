import { createNote, type Diagnostic } from '../diagnostics/diagnostic.js';
import { blankImage } from '../image/image.js';
import { counted } from '../names.js';
import type { Sheet } from '../scene/effects.js';
import { clipTime } from '../scene/motion/clock.js';
import { morphedGeometry } from '../scene/motion/curves.js';
import type { Clip, Scene, SceneImage } from '../scene/scene.js';
import type { Moment } from './exported.js';

// No export format holds a Scene's effects, but for the morphs in glTF.

/** For a format that holds one moment. */
export function withMorphsAt(scene: Scene, { clip, time = 0 }: Moment): Scene {
  const meshes = [...scene.meshes];
  for (const morph of clip?.effects?.morphs ?? []) {
    const mesh = scene.meshes[morph.mesh]!;
    meshes[morph.mesh] = { ...mesh, geometry: morphedGeometry(mesh.geometry, morph, clipTime(clip, time)) };
  }
  return { ...scene, meshes };
}

/** Gives each flip-book its first frame. */
export function withoutFlipBooks(scene: Scene): Scene {
  const images = [...scene.images];
  const materials = scene.materials.map(({ flipBook, ...material }) => {
    const sheet = scene.images[material.image ?? -1];
    return flipBook && sheet ? { ...material, image: images.push(firstFrame(sheet, flipBook)) - 1 } : material;
  });
  return { ...scene, images, materials };
}

function firstFrame(sheet: SceneImage, { columns, rows }: Sheet): SceneImage {
  const frame = blankImage(Math.ceil(sheet.width / columns), Math.ceil(sheet.height / rows));
  for (let row = 0; row < frame.height; row++) {
    const start = row * sheet.width * 4;
    frame.pixels.set(sheet.pixels.subarray(start, start + frame.width * 4), row * frame.width * 4);
  }
  return { ...sheet, ...frame };
}

/** The warning that names the effects that an export lacks, if there are any. */
export function effectsLeftOut(
  { emitters, lights, meshes, materials, nodes }: Scene,
  clips: readonly Clip[],
  holdsMorphs: boolean,
): Diagnostic[] {
  const effects = clips.flatMap((clip) => clip.effects ?? []);
  const morphs = effects.flatMap((each) => each.morphs);
  const morphed = (part: 'positions' | 'uvs'): number =>
    new Set(morphs.flatMap((morph) => (morph[part].length > 0 ? morph.mesh : []))).size;
  const faded = new Set(
    effects.flatMap(({ curves }) => curves.flatMap(({ of, index }) => (of === 'mesh' ? [index] : []))),
  );
  const ofMeshes = (what: string, count: number): string | false =>
    count > 0 && `the ${what} of ${counted(count, 'mesh', 'meshes')}`;
  const billboards = nodes.filter(({ billboard }) => billboard).length;
  const lost = [
    emitters.length > 0 && counted(emitters.length, 'particle emitter'),
    lights.length > 0 && counted(lights.length, 'light'),
    billboards > 0 && `the turning of ${counted(billboards, 'billboard')}`,
    ofMeshes('layers with other UVs', meshes.filter(({ layers }) => layers?.some(({ uvs }) => uvs)).length),
    ofMeshes('swing', meshes.filter(({ sway }) => sway).length),
    ofMeshes('vertex animation', holdsMorphs ? 0 : morphed('positions')),
    ofMeshes('moving UVs', morphed('uvs')),
    ofMeshes('changing opacity, colour or texture', faded.size),
    ofMeshes('texture animation', meshes.filter(({ material }) => materials[material]!.flipBook).length),
  ].filter(Boolean);
  return lost.length > 0 ? [createNote('omitted-content', `The format cannot hold ${lost.join(', ')}`)] : [];
}
