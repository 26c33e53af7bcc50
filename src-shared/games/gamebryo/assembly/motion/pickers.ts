import { baseName, counted, folderOf } from '../../../../names.js';
import type { Choice, ChoiceControl, ControlGroup, Options } from '../../../controls.js';
import { createOptionError } from '../../../option-error.js';
import type { Resources } from '../../../resources.js';
import { BS } from '../../formats/nif/versions.js';
import { animationsNear, type Cast, isAnimation, NONE } from './cast.js';
import { bonesOf, isSkeletonName } from './nearby.js';
import { attachmentOf } from './skeleton.js';

const ROOT_MOTION = 'rootmotion';
const IN_PLACE = 'off';
export const HAVOK_ANIMATION = 'character animation, which Skyrim and Fallout 4 keep in Havok .hkx files';

/** The choice that stands for the files that were found, when there are several. */
const FOUND = '';
const NO_FILE: Choice = { value: NONE, label: 'None' };

const choiceOf = (name: string): Choice => ({
  value: name,
  label: folderOf(name)
    ? `${baseName(name)} · ${
        folderOf(name)
          .replace(/^meshes\//, '')
          .slice(0, -1) || 'meshes'
      }`
    : name,
});

export function isOnTheSpot(options: Options): boolean {
  const value = options[ROOT_MOTION] || 'on';
  if (value === 'on' || value === IN_PLACE) return value === IN_PLACE;
  throw createOptionError(ROOT_MOTION, `"${value}" is neither on nor ${IN_PLACE}`);
}

/** Whether it is a figure of a game whose figures are moved by Havok. */
export function needsHavok({ nif, model }: Cast): boolean {
  const isFigure = bonesOf(nif).size > 0 || isSkeletonName(model?.name ?? '');
  // The wind bends a tree's bones.
  return nif.header.bsVersion >= BS.skyrim && isFigure && !nif.blocks.some(({ type }) => type === 'BSTreeNode');
}

/** The choices of model, skeleton and `.kf`, for a subject that has a use for them. */
export class Pickers {
  constructor(
    private readonly resources: Resources,
    private readonly cast: Cast,
    private readonly options: Options,
  ) {}

  controls(hasRootMotion: boolean): ControlGroup[] {
    const { cast, options } = this;
    const { subject, model, skeleton, animations, nif } = cast;
    const isWorn = bonesOf(nif).size > 0 || attachmentOf(nif) !== undefined || skeleton !== undefined;
    const picker = (id: string, label: string, value: string): ChoiceControl => {
      const choices = [NO_FILE, ...this.currentOf(id)];
      return { kind: 'choice', id, label, value, choices, hasMore: true };
    };
    const controls: ChoiceControl[] = [];
    if (isAnimation(subject)) controls.push(picker('model', 'Model', model?.name ?? NONE));
    if (isAnimation(subject) || isWorn || options['skeleton']) {
      controls.push(picker('skeleton', 'Skeleton', skeleton?.name ?? NONE));
    }
    if (!isAnimation(subject) && (isWorn || isSkeletonName(subject) || options['kf'] || this.near().length > 0)) {
      const idle = needsHavok(cast) && animations.length === 0 ? `Not read: ${HAVOK_ANIMATION}` : undefined;
      controls.push({ ...picker('kf', 'Motion (.kf)', this.currentOf('kf')[0]?.value ?? NONE), idle });
    }
    if (hasRootMotion || options[ROOT_MOTION]) {
      const choices = [
        { value: 'on', label: 'As stored' },
        { value: IN_PLACE, label: 'On the spot' },
      ];
      const value = isOnTheSpot(options) ? IN_PLACE : 'on';
      controls.push({ kind: 'choice', id: ROOT_MOTION, label: 'Root motion', value, choices });
    }
    return controls.length > 0 ? [{ title: 'Rig', controls }] : [];
  }

  /** The likeliest first. */
  moreChoices(id: string): Choice[] {
    const { resources, cast } = this;
    if (!['model', 'skeleton', 'kf'].includes(id)) return [];
    const all = resources.list('', id === 'kf' ? 'kf' : 'nif');
    const folder = folderOf((cast.skeleton ?? cast.model)?.name ?? cast.subject);
    const near = id === 'kf' ? this.near() : all.filter((name) => name.startsWith(folder));
    const names = [...new Set([...near, ...all])].filter((name) => id !== 'skeleton' || isSkeletonName(name));
    const choices = new Map([NO_FILE, ...this.currentOf(id)].map((choice) => [choice.value, choice]));
    for (const [place, files] of Map.groupBy(names, folderOf)) {
      const label = `All in ${baseName(place) || 'the source'}`;
      if (id === 'kf' && files.length > 1) choices.set(`${place}*`, { value: `${place}*`, label });
      for (const name of files) choices.set(name, choiceOf(name));
    }
    return [...choices.values()];
  }

  private near(): string[] {
    const rig = this.cast.skeleton ?? this.cast.model;
    return rig ? animationsNear(this.resources, rig) : [];
  }

  private currentOf(id: string): Choice[] {
    const { model, skeleton, animations } = this.cast;
    const files = id === 'kf' ? animations : [id === 'model' ? model : skeleton].flatMap((file) => file ?? []);
    if (files.length < 2) return files.map(({ name }) => choiceOf(name));
    return [{ value: this.options[id] ?? FOUND, label: counted(files.length, 'file') }];
  }
}
