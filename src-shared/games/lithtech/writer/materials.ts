import { createCompanionName, type Exported } from '../../../export/exported.js';
import { surfaceColour } from '../../../export/surface.js';
import { writeDds } from '../../../image/dds-writer.js';
import { blankImage, type RgbaImage } from '../../../image/image.js';
import { UniqueNames } from '../../../names.js';
import { clamp } from '../../../numbers.js';
import type { Material, Scene } from '../../../scene/scene.js';
import { writeMaterial } from '../formats/material.js';

type File = Exported['files'][number];

/** F.E.A.R.'s own, below `Shaders\skeletal`. */
const SHADERS: Record<Material['alphaMode'], string> = {
  opaque: 'Solid\\specular',
  reflect: 'Solid\\specular',
  cutout: 'Solid\\specular_alphatest',
  blend: 'Translucent\\translucent',
  add: 'Translucent\\additive',
  multiply: 'Translucent\\Effect\\multiply',
  multiply2: 'Translucent\\Effect\\multiply',
};

const FLAT_SIDE = 4;
/** For red, green, blue and alpha: a factor, and what is then added. */
type Levels = readonly [readonly number[], readonly number[]];
const AS_IT_IS: Levels = [
  [1, 1, 1, 1],
  [0, 0, 0, 0],
];

function levelled({ width, height, pixels }: RgbaImage, [factors, offsets]: Levels): RgbaImage {
  return { width, height, pixels: pixels.map((value, at) => Math.round(value * factors[at & 3]! + offsets[at & 3]!)) };
}

/** A Mat00 for each slot, named so that it is guessed for the model, and its textures. Colours are painted into them. */
export function materialFiles({ images }: Scene, slots: ReadonlyMap<number, Material>, stem: string): File[] {
  const names = new UniqueNames();
  const textures = new Map<string, File>();
  const white = blankImage(FLAT_SIDE, FLAT_SIDE);
  white.pixels.fill(255);
  const texture = (index: number | undefined, fallback: string, levels: Levels): string => {
    const [image, key] = [images[index ?? -1], `${index} ${levels.join()}`];
    if (!textures.has(key)) {
      const name = names.claim(createCompanionName(stem, image?.name ?? fallback), '.dds');
      textures.set(key, { name, bytes: writeDds(levelled(image ?? white, levels)) });
    }
    return textures.get(key)!.name;
  };
  const lowest = Math.min(...slots.keys());
  const materials = Array.from(slots, ([slot, material]): File => {
    const { name, alphaMode, opacity, image, normalImage, gloss, glowImage } = material;
    const isSolid = alphaMode === 'reflect' || (alphaMode === 'opaque' && opacity >= 1);
    const alpha = clamp(opacity, 0, 1);
    const keepsAlpha = !isSolid && alphaMode !== 'opaque';
    const colours: Levels = [
      [...surfaceColour(material), keepsAlpha ? alpha : 0],
      [0, 0, 0, keepsAlpha ? 0 : 255 * alpha],
    ];
    const maps: Record<string, string> = { tDiffuseMap: texture(image, name, colours) };
    if (normalImage !== undefined) maps['tNormalMap'] = texture(normalImage, name, AS_IT_IS);
    if (gloss?.specularImage !== undefined) maps['tSpecularMap'] = texture(gloss.specularImage, name, AS_IT_IS);
    if (glowImage !== undefined) maps['tEmissiveMap'] = texture(glowImage, name, AS_IT_IS);
    const shader = `Shaders\\skeletal\\${SHADERS[alphaMode === 'opaque' && !isSolid ? 'blend' : alphaMode]}.fx`;
    // A dot, as in `createCompanionName`, but after the exact stem, by which the material is guessed.
    return { name: `${stem}${slot === lowest ? '' : `.slot${slot}`}.Mat00`, bytes: writeMaterial(shader, maps) };
  });
  return [...materials, ...textures.values()];
}
