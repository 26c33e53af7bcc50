import { EMPTY_LAYER } from './defaults.js';
import { type Layer, type Material, Shader, Slot } from './model.js';
import { hasShaderName, Since } from './versions.js';

const HD_SHADER = 'Shader_HD_DefaultUnit';
const SLOTS = Object.keys(Slot).length;

/** Versions 900 and 1000 store an HD material as a layer per slot, drawn once with the first layer's state. */
export function joinHdLayers(material: Material): Material {
  const { shader, layers } = material;
  if (!/^Shader_HD/i.test(shader) || layers.length === 0 || layers[0]!.textures.length > 1) return material;
  const textures = layers.slice(0, SLOTS).flatMap((layer, slot) => layer.textures.map((each) => ({ ...each, slot })));
  const joined: Layer = { ...layers[0]!, shader: Shader.hd, textures };
  return { ...material, layers: [joined], storedLayers: layers };
}

/** A material as this version stores it. */
export function storedMaterial({ storedLayers, ...material }: Material, version: number): Material {
  if (version >= Since.textureSlots) return material;
  if (storedLayers) return { ...material, layers: storedLayers };
  const [first] = material.layers;
  if (!first || first.textures.length <= 1 || !hasShaderName(version)) return material;
  const layers = Array.from({ length: SLOTS }, (_, slot): Layer => {
    const texture = first.textures.find((each) => each.slot === slot) ?? { value: -1 };
    return { ...(slot === 0 ? first : EMPTY_LAYER), shader: Shader.classic, textures: [{ ...texture, slot: 0 }] };
  });
  return { ...material, shader: material.shader || HD_SHADER, layers };
}
