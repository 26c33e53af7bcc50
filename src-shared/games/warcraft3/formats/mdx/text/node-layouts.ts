import { WHITE, ZERO } from '../defaults.js';
import { ModelEmitterFlag, type NodeBase, NodeFlag, type NodeKind, ParticleFlag, SHAPES } from '../model.js';
import { TRACK_TAGS } from '../track-tags.js';
import { animated, fixed, type Layout, optional, rarelyAnimated, track } from './fields.js';
import { MOTION } from './layouts.js';

export const NODE: Layout<Pick<NodeBase, 'objectId' | 'parent'>> = {
  flags: {
    Billboarded: NodeFlag.billboarded,
    BillboardedLockX: NodeFlag.billboardedLockX,
    BillboardedLockY: NodeFlag.billboardedLockY,
    BillboardedLockZ: NodeFlag.billboardedLockZ,
    CameraAnchored: NodeFlag.cameraAnchored,
  },
  fields: [fixed('ObjectId', 'objectId', 'integer', -1), optional('Parent', 'parent', 'integer', -1)],
};

export const NODE_MOTION: Layout = { fields: MOTION, tracks: TRACK_TAGS.node };

/** The words inside `DontInherit { }`. */
export const INHERITANCE: Layout = {
  flags: {
    Translation: NodeFlag.dontInheritTranslation,
    Rotation: NodeFlag.dontInheritRotation,
    Scaling: NodeFlag.dontInheritScaling,
  },
};

/** The `Particle` block of a model emitter. */
export const SPAWN: Layout = {
  fields: [animated('LifeSpan', 'life'), animated('InitVelocity', 'speed'), fixed('Path', 'path', 'string', '')],
  tracks: TRACK_TAGS.modelEmitter,
};

export const SHAPE_WORDS = SHAPES.map((shape) => shape[0]!.toUpperCase() + shape.slice(1));

export interface NodeLayout extends Layout {
  readonly keyword: string;
  /** The bit that marks the kind in a binary file. */
  readonly bit: number;
}

const EMITTER_FLAGS = {
  SortPrimsFarZ: ParticleFlag.sortFarZ,
  Unshaded: ParticleFlag.unshaded,
  Unfogged: ParticleFlag.unfogged,
};
const VISIBILITY = track('Visibility', 'visibility');

export const NODES: Readonly<Record<NodeKind, NodeLayout>> = {
  bone: {
    keyword: 'Bone',
    bit: 0x100,
    fields: [
      { ...fixed('GeosetId', 'geoset', 'integer', -1), none: 'Multiple' },
      { ...fixed('GeosetAnimId', 'geosetAnimation', 'integer', -1), none: 'None' },
    ],
  },
  helper: { keyword: 'Helper', bit: 0 },
  light: {
    keyword: 'Light',
    bit: 0x200,
    choices: [{ property: 'type', words: ['Omnidirectional', 'Directional', 'Ambient'] }],
    fields: [
      animated('AttenuationStart', 'attenuationStart'),
      animated('AttenuationEnd', 'attenuationEnd'),
      animated('Intensity', 'intensity'),
      animated('Color', 'color', 'bgr', WHITE),
      animated('AmbIntensity', 'ambientIntensity'),
      animated('AmbColor', 'ambientColor', 'bgr', WHITE),
      // No text file with these six was at hand, so their keywords are guesses.
      optional('ShadowIntensity', 'shadowIntensity'),
      rarelyAnimated('ShadowCastingStart', 'shadowStart'),
      rarelyAnimated('ShadowCastingEnd', 'shadowEnd'),
      rarelyAnimated('QuadraticFalloff', 'quadraticFalloff'),
      rarelyAnimated('LinearFalloff', 'linearFalloff'),
      rarelyAnimated('Damping', 'damping'),
      VISIBILITY,
    ],
    tracks: TRACK_TAGS.light,
  },
  attachment: {
    keyword: 'Attachment',
    bit: 0x800,
    fields: [fixed('AttachmentID', 'attachmentId', 'integer'), optional('Path', 'path', 'string', ''), VISIBILITY],
    tracks: TRACK_TAGS.attachment,
  },
  modelEmitter: {
    keyword: 'ParticleEmitter',
    bit: 0x1000,
    flags: { EmitterUsesMDL: ModelEmitterFlag.usesModel, EmitterUsesTGA: ModelEmitterFlag.usesImage },
    fields: [
      animated('EmissionRate', 'rate'),
      animated('Gravity', 'gravity'),
      animated('Longitude', 'longitude'),
      animated('Latitude', 'latitude'),
      VISIBILITY,
    ],
    tracks: TRACK_TAGS.modelEmitter,
  },
  particles: {
    keyword: 'ParticleEmitter2',
    bit: 0x1000,
    flags: {
      ...EMITTER_FLAGS,
      LineEmitter: ParticleFlag.lineEmitter,
      ModelSpace: ParticleFlag.modelSpace,
      XYQuad: ParticleFlag.xyQuad,
    },
    choices: [
      { property: 'filterMode', words: ['Blend', 'Additive', 'Modulate', 'Modulate2x', 'AlphaKey'] },
      { property: 'parts', words: ['Head', 'Tail', 'Both'] },
    ],
    fields: [
      animated('Speed', 'speed'),
      animated('Variation', 'variation'),
      animated('Latitude', 'latitude'),
      animated('Gravity', 'gravity'),
      fixed('LifeSpan', 'life'),
      animated('EmissionRate', 'rate'),
      animated('Width', 'width'),
      animated('Length', 'length'),
      fixed('Rows', 'rows', 'integer', 1),
      fixed('Columns', 'columns', 'integer', 1),
      fixed('TailLength', 'tailLength'),
      fixed('Time', 'midpoint'),
      fixed('Alpha', 'alphas', 'integers', [255, 255, 255]),
      fixed('ParticleScaling', 'sizes', 'vector', [1, 1, 1]),
      fixed('LifeSpanUVAnim', 'headCells', 'integers', ZERO),
      fixed('DecayUVAnim', 'headDecayCells', 'integers', ZERO),
      fixed('TailUVAnim', 'tailCells', 'integers', ZERO),
      fixed('TailDecayUVAnim', 'tailDecayCells', 'integers', ZERO),
      optional('TextureID', 'texture', 'integer', -1),
      optional('ReplaceableId', 'replaceableId', 'integer'),
      optional('PriorityPlane', 'priority', 'integer'),
      VISIBILITY,
    ],
    tracks: TRACK_TAGS.particles,
  },
  popcorn: {
    keyword: 'ParticleEmitterPopcorn',
    bit: 0x1000,
    flags: EMITTER_FLAGS,
    fields: [
      animated('LifeSpan', 'life', 'float', 1),
      animated('EmissionRate', 'rate', 'float', 1),
      animated('Speed', 'speed', 'float', 1),
      animated('Color', 'color', 'vector', WHITE),
      animated('Alpha', 'alpha', 'float', 1),
      optional('ReplaceableId', 'replaceableId', 'integer'),
      fixed('Path', 'path', 'string', ''),
      fixed('AnimVisibilityGuide', 'switches', 'string', ''),
      VISIBILITY,
    ],
    tracks: TRACK_TAGS.popcorn,
  },
  ribbon: {
    keyword: 'RibbonEmitter',
    bit: 0x4000,
    fields: [
      animated('HeightAbove', 'heightAbove'),
      animated('HeightBelow', 'heightBelow'),
      animated('Alpha', 'alpha', 'float', 1),
      animated('Color', 'color', 'bgr', WHITE),
      animated('TextureSlot', 'cell', 'integer'),
      fixed('EmissionRate', 'rate', 'integer'),
      fixed('LifeSpan', 'life'),
      optional('Gravity', 'gravity'),
      fixed('Rows', 'rows', 'integer', 1),
      fixed('Columns', 'columns', 'integer', 1),
      fixed('MaterialID', 'material', 'integer'),
      VISIBILITY,
    ],
    tracks: TRACK_TAGS.ribbon,
  },
  event: { keyword: 'EventObject', bit: 0x400 },
  collision: { keyword: 'CollisionShape', bit: 0x2000 },
};
