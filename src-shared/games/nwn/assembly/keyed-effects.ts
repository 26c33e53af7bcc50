import { joinEffects, type ClipEffects, type Curve, type Morph } from '../../../scene/effects.js';
import type { Mdl, MdlAnimation, MdlMesh, MdlNode, MeshSamples } from '../formats/mdl/model.js';
import { partnersOf } from './binding.js';
import { EMITTER_CONTROLLERS, LIGHT_CONTROLLERS, MESH_CONTROLLERS, wordOf } from './emitters.js';
import { toSceneUvs, toSceneValues } from './space.js';

/** What a model's node became in the Scene, and its place in the list of those. */
export type Made = Pick<Curve, 'of' | 'index'>;

const CONTROLLERS = { mesh: MESH_CONTROLLERS, light: LIGHT_CONTROLLERS, emitter: EMITTER_CONTROLLERS };

/** What an animation does to a model's meshes, lights and emitters. `made` goes by the model's node numbers. */
export function bindEffects(model: Mdl, made: ReadonlyMap<number, Made>, animation: MdlAnimation): ClipEffects {
  const partners = made.size > 0 ? partnersOf(model, animation) : [];
  // The event sets off every emitter in the model, and some files list it twice.
  const detonations = animation.events.flatMap(({ name, time }) => (/^detonate$/i.test(name) ? [time] : []));
  return joinEffects(
    Array.from(made, ([node, { of, index }]): ClipEffects => {
      const own = model.nodes[node]!;
      const partner = partners[node];
      const explodes = of === 'emitter' && wordOf(own, 'update') === 'explosion';
      const times = explodes ? [...detonations, ...(partner?.controllers.get('detonate')?.times ?? [])] : [];
      return {
        curves: partner ? curvesOf(partner, { of, index }) : [],
        morphs: own.mesh && partner?.samples ? [toMorph(own.mesh, partner.samples, index)] : [],
        bursts: [...new Set(times.map(Math.fround))].map((time) => ({ emitter: index, time })),
      };
    }),
  );
}

function curvesOf({ controllers }: MdlNode, made: Made): Curve[] {
  return [...controllers].flatMap(([name, { times, values }]) => {
    const [property, factor = 1] = CONTROLLERS[made.of][name] ?? [];
    return property ? [{ ...made, property, times, values: values.map((value) => value * factor) } as Curve] : [];
  });
}

function toMorph({ positions, sourceRows }: MdlMesh, samples: MeshSamples, mesh: number): Morph {
  const own = Uint32Array.from({ length: positions.length / 3 }, (_, vertex) => vertex);
  const {
    positions: positionRows = own,
    uvs: uvRows = own,
    positionCount = own.length,
    uvCount = own.length,
  } = sourceRows ?? {};
  return {
    mesh,
    period: samples.period,
    positions: toSceneValues(perVertex(samples.positions, 3, positionRows, positionCount), 3),
    uvs: toSceneUvs(perVertex(samples.uvs, 2, uvRows, uvCount)),
  };
}

/** A text model's samples go by the rows of its lists, not by the vertices made from them. */
function perVertex(samples: Float32Array, width: number, rows: Uint32Array, rowCount: number): Float32Array {
  const sampleCount = rowCount > 0 ? Math.floor(samples.length / width / rowCount) : 0;
  const size = rows.length * width;
  return new Float32Array(sampleCount * size).map((_, at) => {
    const row = Math.floor(at / size) * rowCount + rows[Math.floor((at % size) / width)]!;
    return samples[row * width + (at % width)]!;
  });
}
