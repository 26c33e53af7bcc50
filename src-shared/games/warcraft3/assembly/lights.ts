import type { Light } from '../../../scene/effects.js';
import { LightType, type Light as ModelLight } from '../formats/mdx/model.js';
import type { Build } from './build.js';
import { times, visibilityOf } from './keyed.js';
import type { Skeleton } from './skeleton.js';
import { UNIT } from './space.js';

/** A directional light is a lamp this far along its node's axis, whose reach is so long that it does not fade. */
const FAR = 1000;
const ENDLESS = 1e6;

/** A light has an ambient part too, which is a further light in the Scene. */
export function fromLight({ keyed }: Build, source: ModelLight, skeleton: Skeleton, firstIndex: number): Light[] {
  const { type, name, color, intensity, ambientColor, ambientIntensity, attenuationEnd, visibility } = source;
  const own = skeleton.indexOf(source);
  const isDirectional = type === LightType.directional;
  const node = isDirectional ? skeleton.addFixed(`${name} source`, 'light', own, [0, FAR, 0]) : own;
  const parts = [
    { colour: color, strength: intensity, isAmbient: type === LightType.ambient },
    { colour: ambientColor, strength: ambientIntensity, isAmbient: true },
  ].filter(({ strength }) => strength.value !== 0 || strength.track);

  return parts.map(({ colour, strength, isAmbient }, step) => {
    const target = { of: 'light', index: firstIndex + step } as const;
    return {
      node,
      isAmbient,
      colour: keyed.bind({ ...target, property: 'colour' }, colour),
      intensity: keyed.bind({ ...target, property: 'intensity' }, strength),
      radius: isDirectional ? ENDLESS : keyed.bind({ ...target, property: 'radius' }, attenuationEnd, times(UNIT)),
      visibility: keyed.bind({ ...target, property: 'visibility' }, visibilityOf(visibility), { steps: true }),
    };
  });
}
