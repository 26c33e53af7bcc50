import { EMPTY_GEOSET_ANIMATION, EMPTY_LAYER, ZERO } from '../defaults.js';
import { GeosetAnimationFlag, LayerFlag, MaterialFlag, SequenceFlag, TextureFlag } from '../model.js';
import type {
  Camera,
  Extent,
  FaceEffect,
  Geoset,
  GeosetAnimation,
  Layer,
  Material,
  Model,
  Sequence,
  Texture,
  TextureAnimation,
} from '../model.js';
import { TRACK_TAGS } from '../track-tags.js';
import { animated, fixed, type Layout, optional, rarelyAnimated, track } from './fields.js';

export const MOTION = [
  track('Translation', 'translation', 'vector'),
  track('Rotation', 'rotation', 'quaternion'),
  track('Scaling', 'scaling', 'vector'),
];

export const EXTENT: Layout<Extent> = {
  fields: [
    fixed('MinimumExtent', 'min', 'vector', ZERO),
    fixed('MaximumExtent', 'max', 'vector', ZERO),
    fixed('BoundsRadius', 'radius'),
  ],
};

export const VERSION: Layout<Pick<Model, 'version'>> = { fields: [fixed('FormatVersion', 'version', 'integer', 800)] };

export const HEADER: Layout = {
  fields: [fixed('BlendTime', 'blendTime', 'integer'), optional('AnimationFile', 'animationFile', 'string', '')],
};

export const SEQUENCE: Layout<Sequence> = {
  flags: { NonLooping: SequenceFlag.nonLooping },
  fields: [optional('MoveSpeed', 'moveSpeed'), optional('Rarity', 'rarity')],
};

export const TEXTURE: Layout<Texture> = {
  flags: { WrapWidth: TextureFlag.wrapWidth, WrapHeight: TextureFlag.wrapHeight },
  fields: [fixed('Image', 'path', 'string', ''), optional('ReplaceableId', 'replaceableId', 'integer')],
};

export const MATERIAL: Layout<Material> = {
  flags: {
    ConstantColor: MaterialFlag.constantColor,
    TwoSided: MaterialFlag.twoSided,
    SortPrimsNearZ: MaterialFlag.sortNearZ,
    SortPrimsFarZ: MaterialFlag.sortFarZ,
    FullResolution: MaterialFlag.fullResolution,
  },
  fields: [optional('PriorityPlane', 'priority', 'integer'), optional('Shader', 'shader', 'string', '')],
};

/** By slot. */
export const TEXTURE_KEYWORDS = [
  'TextureID',
  'NormalTextureID',
  'ORMTextureID',
  'EmissiveTextureID',
  'TeamColorTextureID',
  'ReflectionsTextureID',
];

export const LAYER: Layout<Layer> = {
  choices: [
    {
      keyword: 'FilterMode',
      property: 'filterMode',
      words: ['None', 'Transparent', 'Blend', 'Additive', 'AddAlpha', 'Modulate', 'Modulate2x'],
      junk: 2,
    },
  ],
  flags: {
    Unshaded: LayerFlag.unshaded,
    SphereEnvMap: LayerFlag.sphereMap,
    TwoSided: LayerFlag.twoSided,
    Unfogged: LayerFlag.unfogged,
    NoDepthTest: LayerFlag.noDepthTest,
    NoDepthSet: LayerFlag.noDepthWrite,
    Unlit: LayerFlag.unlit,
  },
  fields: [
    optional('TVertexAnimId', 'textureAnimation', 'integer', -1),
    optional('CoordId', 'uvSet', 'integer'),
    rarelyAnimated('Alpha', 'alpha', 'float', EMPTY_LAYER.alpha.value),
    rarelyAnimated('EmissiveGain', 'emissiveGain', 'float', EMPTY_LAYER.emissiveGain.value),
    rarelyAnimated('FresnelColor', 'fresnelColor', 'vector', EMPTY_LAYER.fresnelColor.value),
    rarelyAnimated('FresnelOpacity', 'fresnelOpacity'),
    rarelyAnimated('FresnelTeamColor', 'fresnelTeamColor'),
  ],
  tracks: TRACK_TAGS.layer,
};

export const TEXTURE_ANIMATION: Layout<TextureAnimation> = { fields: MOTION, tracks: TRACK_TAGS.textureAnimation };

export const GEOSET: Layout<Geoset> = {
  fields: [fixed('MaterialID', 'material', 'integer'), fixed('SelectionGroup', 'selectionGroup', 'integer')],
};

export const GEOSET_DETAIL: Layout<Pick<Geoset, 'lod' | 'name'>> = {
  fields: [fixed('LevelOfDetail', 'lod', 'integer'), optional('Name', 'name', 'string', '')],
};

export const GEOSET_ANIMATION: Layout<GeosetAnimation> = {
  flags: { DropShadow: GeosetAnimationFlag.dropShadow },
  fields: [
    fixed('GeosetId', 'geoset', 'integer', -1),
    animated('Alpha', 'alpha', 'float', EMPTY_GEOSET_ANIMATION.alpha.value),
    animated('Color', 'color', 'bgr', EMPTY_GEOSET_ANIMATION.color.value),
  ],
  tracks: TRACK_TAGS.geosetAnimation,
};

export const CAMERA: Layout<Camera> = {
  fields: [
    fixed('Position', 'position', 'vector', ZERO),
    fixed('FieldOfView', 'fieldOfView'),
    fixed('FarClip', 'far'),
    fixed('NearClip', 'near'),
    track('Translation', 'translation', 'vector'),
    track('Rotation', 'roll'),
    track('FocusDistance', 'focusDistance'),
    track('FocalLength', 'focalLength'),
    track('FStop', 'fStop'),
  ],
  tracks: TRACK_TAGS.camera,
};

export const CAMERA_TARGET: Layout = {
  fields: [fixed('Position', 'target', 'vector', ZERO), track('Translation', 'targetTranslation', 'vector')],
  tracks: TRACK_TAGS.camera,
};

export const FACE_EFFECT: Layout<FaceEffect> = { fields: [fixed('Path', 'path', 'string', '')] };
