import { CustomBlending, DstColorFactor, NoBlending, OneFactor, OneMinusSrcAlphaFactor, SrcColorFactor } from 'three';
import { ZeroFactor, type ShaderMaterial } from 'three';

/** What the new colour and the old are multiplied by. */
const FACTORS = {
  solid: [OneFactor, ZeroFactor],
  over: [OneFactor, OneMinusSrcAlphaFactor],
  add: [OneFactor, OneFactor],
  multiply: [ZeroFactor, SrcColorFactor],
  multiply2: [DstColorFactor, SrcColorFactor],
} as const;

export type Blend = keyof typeof FACTORS;

/** For a shader that multiplies: the shade that changes nothing. Zero for any other. */
export function neutralOf(alphaMode: string): number {
  return alphaMode === 'multiply' ? 1 : alphaMode === 'multiply2' ? 0.5 : 0;
}

/**
 * Shaders give premultiplied colour. Added light adds its brightness to alpha too, so that it still shows where the
 * picture is transparent.
 */
export function setBlend(material: ShaderMaterial, blend: Blend): ShaderMaterial {
  material.transparent = blend !== 'solid';
  material.blending = blend === 'solid' ? NoBlending : CustomBlending;
  [material.blendSrc, material.blendDst] = FACTORS[blend];
  return material;
}

export function uniformsOf(values: Record<string, unknown>): ShaderMaterial['uniforms'] {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));
}
