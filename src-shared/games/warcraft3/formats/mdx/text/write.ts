import { asStored } from '../differences.js';
import {
  type Camera,
  type Geoset,
  type GeosetAnimation,
  GeosetAnimationFlag,
  type Layer,
  type Model,
  type ModelNode,
  type NodeKind,
  nodesOf,
  SHAPES,
  UNSELECTABLE,
} from '../model.js';
import { Since } from '../versions.js';
import {
  CAMERA,
  CAMERA_TARGET,
  FACE_EFFECT,
  GEOSET,
  GEOSET_ANIMATION,
  GEOSET_DETAIL,
  HEADER,
  LAYER,
  MATERIAL,
  SEQUENCE,
  TEXTURE,
  TEXTURE_ANIMATION,
  TEXTURE_KEYWORDS,
  VERSION,
} from './layouts.js';
import { floatText, Lines, rowText } from './lines.js';
import { INHERITANCE, NODE, NODE_MOTION, NODES, SHAPE_WORDS, SPAWN } from './node-layouts.js';
import { readBlocks } from './read.js';
import { writeRemarks } from './remarks.js';

const COUNTED: Readonly<Partial<Record<NodeKind, string>>> = {
  helper: 'Helpers',
  light: 'Lights',
  bone: 'Bones',
  attachment: 'Attachments',
  modelEmitter: 'ParticleEmitters',
  particles: 'ParticleEmitters2',
  ribbon: 'RibbonEmitters',
  event: 'Events',
};

function writeHeader(out: Lines, model: Model): void {
  const count = (word: string, { length }: readonly unknown[]): void => {
    if (length > 0) out.line(`Num${word} ${length},`);
  };
  count('Geosets', model.geosets);
  count('GeosetAnims', model.geosetAnimations);
  for (const [kind, word] of Object.entries(COUNTED)) count(word, nodesOf(model.nodes, kind as NodeKind));
  out.fields(HEADER, model);
  out.extent(model.extent);
}

function writeLayer(out: Lines, layer: Layer): void {
  out.fields(LAYER, layer);
  if (out.model.version >= Since.textureSlots) out.line(`ShaderTypeId ${layer.shader},`);
  const writeTextures = (): void => {
    for (const { slot, value, track } of layer.textures) {
      const keyword = TEXTURE_KEYWORDS[slot];
      const suffix = keyword ? '' : ` <= ${slot}`;
      if (track) out.track(keyword ?? 'TextureID', track, 'integer', suffix);
      else out.line(`static ${keyword ?? 'TextureID'} ${value}${suffix},`);
    }
  };
  out.tracksAround(LAYER, layer, layer.textures[0]?.track, writeTextures);
}

function writeGeoset(out: Lines, geoset: Geoset): void {
  const { indices, groupSizes, groupNodes, skin, sequenceExtents } = geoset;
  out.rows('Vertices', geoset.positions, 3);
  out.rows('Normals', geoset.normals, 3);
  for (const set of geoset.uvSets) out.rows('TVertices', set, 2);
  out.block('VertexGroup', () => geoset.vertexGroups.forEach((group) => out.line(`${group},`)));
  if (geoset.tangents.length > 0) out.rows('Tangents', geoset.tangents, 4);
  if (skin.length > 0) {
    out.block(`SkinWeights ${Math.ceil(skin.length / 8)}`, () => {
      for (let at = 0; at < skin.length; at += 8) out.line(`${rowText(skin.subarray(at, at + 8), String)},`);
    });
  }
  // As one run, which is all that some readers take.
  out.block(`Faces 1 ${indices.length}`, () => out.block('Triangles', () => out.line(`${rowText(indices, String)},`)));
  out.block(`Groups ${groupSizes.length} ${groupNodes.length}`, () => {
    let start = 0;
    for (const size of groupSizes)
      out.line(`Matrices ${rowText(groupNodes.subarray(start, (start += size)), String)},`);
  });
  out.extent(geoset.extent);
  for (let at = 0; at < sequenceExtents.length; at += 7) {
    const part = (index: number): number => sequenceExtents[at + index]!;
    const extent = { radius: part(0), min: [part(1), part(2), part(3)], max: [part(4), part(5), part(6)] } as const;
    out.block('Anim', () => out.extent(extent));
  }
  out.fields(GEOSET, geoset);
  if (geoset.selectionFlags & UNSELECTABLE) out.line('Unselectable,');
  if (out.model.version >= Since.reforged) out.fields(GEOSET_DETAIL, geoset);
}

/** A colour in text switches the colour on, so one that is not used stays out. */
function writeGeosetAnimation(out: Lines, animation: GeosetAnimation): void {
  const isColored = animation.flags & GeosetAnimationFlag.color;
  const fields = GEOSET_ANIMATION.fields?.filter(({ property }) => isColored || property !== 'color');
  out.fields({ ...GEOSET_ANIMATION, fields }, animation);
  out.tracks(GEOSET_ANIMATION, animation);
}

function writeNode(out: Lines, node: ModelNode): void {
  out.fields(NODE, node);
  for (const [word, bit] of Object.entries(INHERITANCE.flags ?? {})) {
    if (node.flags & bit) out.line(`DontInherit { ${word} },`);
  }
  out.fields(NODES[node.kind], node);
  writeOwnParts(out, node);
  if (node.kind === 'modelEmitter') {
    const writeSpawn = (): void => out.block('Particle', () => out.record(SPAWN, node));
    out.tracksAround(NODES[node.kind], node, node.life.track ?? node.speed.track, writeSpawn);
  } else out.tracks(NODES[node.kind], node);
  out.tracks(NODE_MOTION, node);
}

/** What a layout cannot describe. */
function writeOwnParts(out: Lines, node: ModelNode): void {
  if (node.kind === 'light') {
    if (node.castsShadows) out.line('ShadowCasting,');
  } else if (node.kind === 'particles') {
    if (node.squirt) out.line('Squirt,');
    out.block(
      'SegmentColor',
      () => node.colors.forEach((color) => out.line(`Color ${rowText(color.toReversed())},`)),
      ',',
    );
  } else if (node.kind === 'event') {
    out.block(`EventTrack ${node.times.length}`, () => {
      if (node.globalSequence !== -1) out.line(`GlobalSeqId ${node.globalSequence},`);
      for (const time of node.times) out.line(`${time},`);
    });
  } else if (node.kind === 'collision') {
    out.line(`${SHAPE_WORDS[SHAPES.indexOf(node.shape)]},`);
    out.rows('Vertices', new Float32Array(node.points.flat()), 3);
    if (node.shape === 'sphere' || node.shape === 'cylinder') out.line(`BoundsRadius ${floatText(node.radius)},`);
  }
}

function writeCamera(out: Lines, camera: Camera): void {
  out.fields(CAMERA, camera);
  out.tracksAround(CAMERA, camera, camera.targetTranslation, () =>
    out.block('Target', () => out.record(CAMERA_TARGET, camera)),
  );
}

/** In the model's own version. What MDL has no words for goes into remarks. */
export function writeTextModel(joined: Model): Uint8Array {
  const model = asStored(joined);
  const out = new Lines(model);
  const named = (keyword: string, name: string, write: () => void): void =>
    out.block(`${keyword} ${out.quoted(name)}`, write);

  out.block('Version', () => out.fields(VERSION, model));
  named('Model', model.name, () => writeHeader(out, model));
  out.list('Sequences', model.sequences, (sequence) =>
    named('Anim', sequence.name, () => {
      out.line(`Interval { ${sequence.start}, ${sequence.end} },`);
      out.fields(SEQUENCE, sequence);
      out.extent(sequence.extent);
    }),
  );
  out.list('GlobalSequences', model.globalSequences, (length) => out.line(`Duration ${length},`));
  out.list('Textures', model.textures, (texture) => out.block('Bitmap', () => out.fields(TEXTURE, texture)));
  out.list('Materials', model.materials, (material) =>
    out.block('Material', () => {
      out.fields(MATERIAL, material);
      for (const layer of material.layers) out.block('Layer', () => writeLayer(out, layer));
    }),
  );
  out.list('TextureAnims', model.textureAnimations, (each) =>
    out.block('TVertexAnim', () => out.tracks(TEXTURE_ANIMATION, each)),
  );
  for (const geoset of model.geosets) out.block('Geoset', () => writeGeoset(out, geoset));
  for (const each of model.geosetAnimations) out.block('GeosetAnim', () => writeGeosetAnimation(out, each));
  for (const node of model.nodes) named(NODES[node.kind].keyword, node.name, () => writeNode(out, node));
  if (model.pivots.length > 0) out.rows('PivotPoints', model.pivots, 3);
  for (const camera of model.cameras) named('Camera', camera.name, () => writeCamera(out, camera));
  for (const effect of model.faceEffects) named('FaceFX', effect.target, () => out.fields(FACE_EFFECT, effect));
  if (model.bindPose.length > 0) out.block('BindPose', () => out.rows('Matrices', model.bindPose, 12));

  out.comments(writeRemarks(model, readBlocks(out.toBytes(), model.name, model.encoding)));
  return out.toBytes();
}
