import { ByteReader } from '../../../bytes/byte-reader.js';
import type { CodePage } from '../../../bytes/code-pages.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { type AlphaSettings, Test } from './nif/blocks/properties.js';
import { readSizedString } from './nif/header.js';
import type { Vec3 } from '../../../scene/scene.js';
import { PLAIN_SHADING, type Shading, type TextureRole } from './shading.js';

/** A BGSM or BGEM file of Fallout 4. */
export interface MaterialFile {
  readonly version: number;
  readonly shading: Shading;
  readonly alpha: AlphaSettings;
}

const LATEST_MATERIAL_VERSION = 2;

// prettier-ignore
const LIT_TEXTURES: readonly TextureRole[] = [
  'diffuse', 'normal', 'specular', 'palette', 'environment', 'glow', 'inner layer', 'wrinkle', 'height',
];
const EFFECT_TEXTURES: readonly TextureRole[] = ['diffuse', 'palette', 'environment', 'normal', 'environment mask'];

const readFlag = (reader: ByteReader, field: string): boolean => reader.u8(field) !== 0;
const readColour = (reader: ByteReader, field: string): Vec3 => [
  reader.f32(field),
  reader.f32(field),
  reader.f32(field),
];

export function readMaterialFile(bytes: Uint8Array, source: Origin, codePage?: CodePage): MaterialFile {
  const reader = new ByteReader(bytes, source);
  const tag = reader.chars(4, 'signature');
  if (tag !== 'BGSM' && tag !== 'BGEM')
    throw reader.error(`expected "BGSM" or "BGEM", found ${JSON.stringify(tag)}`, 0);
  const version = reader.u32('version');
  if (version > LATEST_MATERIAL_VERSION) {
    throw reader.error(`${tag} version ${version} is not supported; the latest is 2 (Fallout 4)`, 4);
  }
  const wrap = reader.u32('wrapping');
  const [u = 0, v = 0, across = 1, down = 1, opacity = 1] = reader.f32s(5, 'UV transform and alpha');
  const alpha = {
    blends: readFlag(reader, 'blends'),
    sourceFactor: reader.u32('source factor'),
    destinationFactor: reader.u32('destination factor'),
    threshold: reader.u8('threshold'),
    test: readFlag(reader, 'tests alpha') ? Test.greater : Test.always,
  };
  const [writes, tests, , , decal, twoSided, , , refracts] = reader.take(10, 'flags');
  reader.f32('refraction');
  const reflects = readFlag(reader, 'reflects');
  const environmentScale = reader.f32('environment scale');
  const hasPaletteColour = readFlag(reader, 'uses a palette');
  const roles = tag === 'BGSM' ? LIT_TEXTURES : EFFECT_TEXTURES;
  const textures = Object.fromEntries(
    roles.map((role) => [role, readSizedString(reader, `${role} texture`, codePage)]),
  );
  const shading: Shading = {
    ...PLAIN_SHADING,
    textures,
    wrap,
    opacity,
    hasPaletteColour,
    uvOffset: [u, v],
    uvScale: [across, down],
    environmentScale: reflects ? environmentScale : 0,
    writesDepth: Boolean(writes),
    testsDepth: Boolean(tests),
    isDecal: Boolean(decal),
    isTwoSided: Boolean(twoSided),
    refracts: Boolean(refracts),
    ...(tag === 'BGSM' ? readLit(reader) : readEffect(reader)),
  };
  return { version, shading, alpha };
}

function readLit(reader: ByteReader): Partial<Shading> {
  reader.take(15, 'rim, back and subsurface lighting');
  const shines = readFlag(reader, 'has highlights');
  const specular = Math.max(...readColour(reader, 'specular colour')) * reader.f32('specular strength');
  const smoothness = reader.f32('smoothness');
  reader.take(28, 'Fresnel power and wetness');
  readSizedString(reader, 'root material');
  reader.u8('is anisotropic');
  const colour: Vec3 = readFlag(reader, 'emits') ? readColour(reader, 'emissive colour') : [0, 0, 0];
  const colourScale = reader.f32('emissive scale');
  const [modelSpace, , , , , , , , glowMap, , , hair] = reader.take(12, 'flags');
  const tint = readColour(reader, 'hair colour');
  reader.take(24, 'flags and tessellation');
  return {
    specularStrength: shines ? specular : 0,
    smoothness,
    colour,
    colourScale,
    hasModelSpaceNormals: Boolean(modelSpace),
    hasGlowMap: Boolean(glowMap),
    tint: hair ? tint : undefined,
    paletteRow: reader.f32('palette row'),
  };
}

function readEffect(reader: ByteReader): Partial<Shading> {
  const [, , fades, , paletteAlpha] = reader.take(6, 'flags');
  const colour = readColour(reader, 'colour');
  const [colourScale = 1, from = 1, to = 1, first = 1, last = 1] = reader.f32s(5, 'colour scale and falloff');
  return {
    isEffect: true,
    colour,
    colourScale,
    paletteRow: colour[0],
    hasPaletteAlpha: Boolean(paletteAlpha),
    falloff: fades ? [from, to, first, last] : undefined,
  };
}
