import { type Light, type ModelNode, type ParticleEmitter, SHAPES } from '../model.js';
import { tagsOfKind, TRACK_TAGS } from '../track-tags.js';
import { Since } from '../versions.js';
import type { Output } from './output.js';

const UNSIZED = new Set<ModelNode['kind']>(['bone', 'helper', 'event', 'collision']);

export function writeNode(out: Output, node: ModelNode): void {
  const write = (entry: Output): void => {
    entry.sized((base) =>
      base.text(node.name, 80).words(node.objectId, node.parent, node.flags).tracks(node, TRACK_TAGS.node),
    );
    writeFields(entry, node).tracks(node, tagsOfKind(node.kind));
  };
  if (UNSIZED.has(node.kind)) write(out);
  else out.sized(write);
}

function writeFields(out: Output, node: ModelNode): Output {
  switch (node.kind) {
    case 'helper':
      return out;
    case 'bone':
      return out.words(node.geoset, node.geosetAnimation);
    case 'light':
      return writeLight(out, node);
    case 'attachment':
      return out.text(node.path, 260).u32(node.attachmentId);
    case 'modelEmitter':
      out.floats(node.rate.value, node.gravity.value, node.longitude.value, node.latitude.value);
      return out.text(node.path, 260).floats(node.life.value, node.speed.value);
    case 'particles':
      return writeParticles(out, node);
    case 'popcorn':
      out.floats(node.life.value, node.rate.value, node.speed.value, ...node.color.value, node.alpha.value);
      return out.u32(node.replaceableId).text(node.path, 260).text(node.switches, 260);
    case 'ribbon':
      out.floats(node.heightAbove.value, node.heightBelow.value, node.alpha.value, ...node.color.value, node.life);
      return out.words(node.cell.value, node.rate, node.rows, node.columns, node.material).f32(node.gravity);
    case 'event':
      return out.chars('KEVT').words(node.times.length, node.globalSequence).array(node.times);
    case 'collision':
      out.u32(SHAPES.indexOf(node.shape)).floats(...node.points.flat());
      return node.shape === 'sphere' || node.shape === 'cylinder' ? out.f32(node.radius) : out;
  }
}

function writeLight(out: Output, light: Light): Output {
  const { version } = out.model;
  out.u32(light.type);
  if (version >= Since.shadowRange) out.u32(light.castsShadows);
  out.floats(light.attenuationStart.value, light.attenuationEnd.value, ...light.color.value, light.intensity.value);
  out.floats(...light.ambientColor.value, light.ambientIntensity.value);
  if (version >= Since.shadowIntensity) out.f32(light.shadowIntensity);
  if (version >= Since.shadowRange) out.floats(light.shadowStart.value, light.shadowEnd.value);
  if (version >= Since.falloff)
    out.floats(light.quadraticFalloff.value, light.linearFalloff.value, light.damping.value);
  return out;
}

function writeParticles(out: Output, node: ParticleEmitter): Output {
  out.floats(node.speed.value, node.variation.value, node.latitude.value, node.gravity.value, node.life);
  out.floats(node.rate.value, node.width.value, node.length.value);
  out.words(node.filterMode, node.rows, node.columns, node.parts);
  out.floats(node.tailLength, node.midpoint, ...node.colors.flat());
  out.bytes(Uint8Array.from(node.alphas)).floats(...node.sizes);
  out.words(...node.headCells, ...node.headDecayCells, ...node.tailCells, ...node.tailDecayCells);
  return out.words(node.texture, node.squirt, node.priority, node.replaceableId);
}
