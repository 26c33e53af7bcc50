import { createDiagnostic, type Diagnostic } from '../../../../diagnostics/diagnostic.js';

/** The first version that has each feature. */
export const Since = {
  /** Material shader names, emissive gain, levels of detail, tangents and skin weights. */
  reforged: 900,
  fresnel: 1000,
  /** A layer has a shader id and a list of textures, and a material no shader name. */
  textureSlots: 1100,
  shadowIntensity: 1200,
  /** Also 16-bit skin weights, and a mark in a camera's size. */
  shadowRange: 1300,
  falloff: 1600,
} as const;

export const CLASSIC_VERSION = 800;
const LAST_SAMPLED = 1200;
const LAST_DESCRIBED = 1800;

export function hasShaderName(version: number): boolean {
  return version >= Since.reforged && version < Since.textureSlots;
}

export const UNCONFIRMED_VERSION = 'unconfirmed-version';

export function versionWarnings(version: number): Diagnostic[] {
  return describeVersion(version).map((message) => createDiagnostic('error', UNCONFIRMED_VERSION, message));
}

function describeVersion(version: number): string[] {
  if (version > LAST_DESCRIBED) {
    return [`Version ${version} is newer than any known. It was read as ${LAST_DESCRIBED}, so parts may be missing`];
  }
  if (version > LAST_SAMPLED) {
    return [`Version ${version} was read from a description that no real file has confirmed, so parts may be wrong`];
  }
  if (version < CLASSIC_VERSION) {
    return [`Version ${version} is older than any known. It was read as ${CLASSIC_VERSION}, so parts may be wrong`];
  }
  return [];
}
