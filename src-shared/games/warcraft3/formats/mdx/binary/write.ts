import { storedMaterial } from '../hd-materials.js';
import { type Geoset, type Layer, type Material, type Model, type NodeKind, nodesOf } from '../model.js';
import { FLIP_BOOK, TRACK_TAGS } from '../track-tags.js';
import { hasShaderName, Since } from '../versions.js';
import { CHUNK_TAGS, type ChunkTag, WATERMARK_SIZE } from './chunks.js';
import { Output } from './output.js';
import { writeNode } from './write-nodes.js';

const CAMERA_MARK = 3 << 24;

type Writer = (out: Output, model: Model) => unknown;

function writeMaterial(out: Output, material: Material): void {
  const { priority, flags, shader, layers } = storedMaterial(material, out.model.version);
  out.words(priority, flags);
  if (hasShaderName(out.model.version)) out.text(shader, 80);
  out.chars('LAYS').u32(layers.length);
  for (const layer of layers) out.sized((entry) => writeLayer(entry, layer));
}

function writeLayer(out: Output, layer: Layer): void {
  const { version } = out.model;
  const { textures, fresnelColor, fresnelOpacity, fresnelTeamColor } = layer;
  const hasSlots = version >= Since.textureSlots;
  const texture = hasSlots ? { value: 0 } : (textures[0] ?? { value: -1 });
  out.words(layer.filterMode, layer.flags, texture.value, layer.textureAnimation, layer.uvSet).f32(layer.alpha.value);
  if (version >= Since.reforged) out.f32(layer.emissiveGain.value);
  const usesFresnel =
    fresnelOpacity.value !== 0 || fresnelTeamColor.value !== 0 || fresnelColor.value.some((part) => part !== 1);
  if (version >= (usesFresnel ? Since.reforged : Since.fresnel)) {
    out.floats(...fresnelColor.value, fresnelOpacity.value, fresnelTeamColor.value);
  }
  if (hasSlots) {
    out.words(layer.shader, textures.length);
    for (const { value, slot, track } of textures) {
      out.words(value, slot);
      if (track) out.track(FLIP_BOOK, track);
    }
  }
  out.tracks({ ...layer, texture }, TRACK_TAGS.layer);
}

function writeGeoset(out: Output, geoset: Geoset): void {
  out.list('VRTX', geoset.positions, 3).list('NRMS', geoset.normals, 3);
  out.list('PTYP', geoset.runTypes).list('PCNT', geoset.runLengths).list('PVTX', geoset.indices);
  out.list('GNDX', geoset.vertexGroups).list('MTGC', geoset.groupSizes).list('MATS', geoset.groupNodes);
  out.words(geoset.material, geoset.selectionGroup, geoset.selectionFlags);
  if (out.model.version >= Since.reforged) out.u32(geoset.lod).text(geoset.name, 80);
  out.extent(geoset.extent).list('', geoset.sequenceExtents, 7);
  if (geoset.tangents.length > 0) out.list('TANG', geoset.tangents, 4);
  if (geoset.skin.length > 0) out.list('SKIN', geoset.skin);
  out.chars('UVAS').u32(geoset.uvSets.length);
  for (const set of geoset.uvSets) out.list('UVBS', set, 2);
}

function nodes(kind: NodeKind): Writer {
  return (out, model) => nodesOf(model.nodes, kind).forEach((node) => writeNode(out, node));
}

const CHUNKS: Readonly<Record<ChunkTag, Writer>> = {
  VERS: (out, model) => out.u32(model.version),
  MODL: (out, model) => {
    out.text(model.name, 80);
    if (model.animationFile) out.text(model.animationFile, 260);
    else out.zeros(260 - WATERMARK_SIZE).text(model.watermark, WATERMARK_SIZE);
    out.extent(model.extent).u32(model.blendTime);
  },
  SEQS: (out, model) => {
    for (const { name, start, end, moveSpeed, flags, rarity, syncPoint, extent } of model.sequences) {
      out.text(name, 80).words(start, end).f32(moveSpeed).u32(flags).f32(rarity).u32(syncPoint).extent(extent);
    }
  },
  GLBS: (out, model) => out.array(Uint32Array.from(model.globalSequences)),
  SNDS: (out, model) => {
    for (const { path, volume, pitch, flags } of model.sounds) out.text(path, 260).floats(volume, pitch).u32(flags);
  },
  MTLS: (out, model) => {
    for (const material of model.materials) out.sized((entry) => writeMaterial(entry, material));
  },
  TEXS: (out, model) => {
    for (const { replaceableId, path, flags } of model.textures) out.u32(replaceableId).text(path, 260).u32(flags);
  },
  TXAN: (out, model) => {
    for (const each of model.textureAnimations) out.sized((entry) => entry.tracks(each, TRACK_TAGS.textureAnimation));
  },
  GEOS: (out, model) => {
    for (const geoset of model.geosets) out.sized((entry) => writeGeoset(entry, geoset));
  },
  GEOA: (out, model) => {
    for (const each of model.geosetAnimations) {
      out.sized((entry) => {
        entry.f32(each.alpha.value).u32(each.flags);
        entry.floats(...each.color.value);
        entry.u32(each.geoset).tracks(each, TRACK_TAGS.geosetAnimation);
      });
    }
  },
  BONE: nodes('bone'),
  LITE: nodes('light'),
  HELP: nodes('helper'),
  ATCH: nodes('attachment'),
  PIVT: (out, model) => out.array(model.pivots),
  PREM: nodes('modelEmitter'),
  PRE2: nodes('particles'),
  CORN: nodes('popcorn'),
  RIBB: nodes('ribbon'),
  CAMS: (out, model) => {
    for (const camera of model.cameras) {
      const numbers = [...camera.position, camera.fieldOfView, camera.far, camera.near, ...camera.target];
      out.sized(
        (entry) =>
          entry
            .text(camera.name, 80)
            .floats(...numbers)
            .tracks(camera, TRACK_TAGS.camera),
        model.version >= Since.shadowRange ? CAMERA_MARK : 0,
      );
    }
  },
  EVTS: nodes('event'),
  CLID: nodes('collision'),
  FAFX: (out, model) => {
    for (const { target, path } of model.faceEffects) out.text(target, 80).text(path, 260);
  },
  BPOS: (out, model) => model.bindPose.length > 0 && out.list('', model.bindPose, 12),
};

/** In the model's own version. Chunks keep the order that they had, and new ones follow them. */
export function writeBinaryModel(model: Model): Uint8Array {
  const out = new Output(model).chars('MDLX');
  const add = (tag: string, bytes: Uint8Array): Output => out.text(tag, 4).u32(bytes.length).bytes(bytes);
  const unknown = [...model.unknownChunks];
  const known = new Set<string>(CHUNK_TAGS);
  const order = model.chunkOrder.includes('VERS') ? model.chunkOrder : ['VERS', ...model.chunkOrder];
  for (const [index, tag] of [...order, ...CHUNK_TAGS].entries()) {
    if (known.delete(tag)) {
      const chunk = new Output(model);
      CHUNKS[tag as ChunkTag](chunk, model);
      if (chunk.length > 0 || index < order.length) add(tag, chunk.toBytes());
    } else {
      const at = unknown.findIndex((each) => each.tag === tag);
      if (at >= 0) add(tag, unknown.splice(at, 1)[0]!.bytes);
    }
  }
  for (const { tag, bytes } of unknown) add(tag, bytes);
  return out.toBytes();
}

/** The chunks that a model gets when it has no order of its own. */
export function defaultChunkOrder(model: Model): string[] {
  const filled = CHUNK_TAGS.filter((tag) => {
    const chunk = new Output(model);
    CHUNKS[tag](chunk, model);
    return chunk.length > 0;
  });
  return [...filled, ...model.unknownChunks.map(({ tag }) => tag)];
}
