import { FormatError } from '../../../../bytes/format-error.js';
import { baseName, extensionOf, folderOf, withoutExtension } from '../../../../names.js';
import type { Findings } from '../../../findings.js';
import type { Resources } from '../../../resources.js';
import { blocksOf, type Nif } from '../../formats/nif/nif.js';
import { readNif } from '../../formats/nif/read.js';
import { BS } from '../../formats/nif/versions.js';
import type { Build } from '../build.js';
import * as nearby from './nearby.js';
import { bonesOf, drivenBy, fitOf, GOOD_FIT, type NifFile, peek, lowerStemOf } from './nearby.js';
import { bareBones, looseBones, withSkeleton } from './skeleton.js';
import { timelinesOf } from './timelines.js';

/** The value of an option that turns a default off. */
export const NONE = 'none';

/** People have a thousand and more, too many to read unasked. */
const MOST_ANIMATION_FILES = 150;
const MOST_MODELS_TRIED = 24;
/** Fewer nodes than this may have their names in common with any model. */
const FEWEST_TELLING_NAMES = 3;
/** In bones, as a part of those that a clip moves. A head or a glove would show less of it than the bare skeleton. */
const SMALLEST_BODY = 0.15;

/** The files that make up what is shown. */
export interface Cast {
  /** As the catalog names it. */
  readonly subject: string;
  /** The file that its nodes are said to be from: the subject as it was given, unless that is a `.kf`. */
  readonly file: string;
  /** Absent for a `.kf` that is shown as itself, on bare bones. */
  readonly model?: NifFile;
  readonly skeleton?: NifFile;
  readonly animations: readonly NifFile[];
  /** The model on its skeleton. */
  readonly nif: Nif;
}

export const isAnimation = (name: string): boolean => extensionOf(name) === 'kf';

/** Takes the options `model`, `skeleton` and `kf`, and guesses the last two where they are not given. */
export function castOf({ resources, options, findings }: Build, subject: string, nif: Nif): Cast {
  const own = { name: (resources.copies(subject)[0]?.name ?? subject).toLowerCase(), nif };
  const asking = (role: string): Resources => resources.askedBy(subject).wantedAs(role);
  const chosen = (option: string, extension: string, role = option): NifFile[] | undefined => {
    const typed = options[option]?.trim();
    if (!typed) return undefined;
    return typed.toLowerCase() === NONE ? [] : open(asking(role), typed, { extension, role }, own.name, findings);
  };

  // From Skyrim on the games play no .kf, so none is looked for.
  const unasked = nif.header.bsVersion >= BS.skyrim ? [] : undefined;
  const given = isAnimation(subject) ? [own] : (chosen('kf', 'kf', 'animation') ?? unasked);
  const [model] = isAnimation(subject) ? (chosen('model', 'nif') ?? []) : [own];
  const guessed = (): NifFile[] => {
    if (!model) return bonesFor(asking('skeleton'), own);
    return given?.length === 0 ? [] : skeletonFor(asking('skeleton'), model, given?.[0]);
  };
  const [skeleton] = chosen('skeleton', 'nif') ?? guessed();
  const worn = skeleton && model && model.name !== skeleton.name ? withSkeleton(model.nif, skeleton.nif) : model?.nif;
  const body = model ?? skeleton ?? own;
  const cast = {
    subject: own.name,
    file: body === own ? subject : body.name,
    model,
    skeleton,
    animations: given ?? animationsFor(asking('animation'), skeleton ?? own),
    nif: worn ?? (skeleton ? bareBones(skeleton.nif, drivenBy(nif)) : looseBones(nif)),
  };
  warnOfFit(findings, cast, given ?? []);
  return cast;
}

function warnOfFit(findings: Findings, { subject, model, skeleton, nif }: Cast, given: readonly NifFile[]): void {
  if (model && skeleton && bonesOf(model.nif).size > 0 && fitOf(bonesOf(model.nif), skeleton.nif) < GOOD_FIT) {
    findings.warn(
      'mismatched-skeleton',
      `${baseName(skeleton.name)} lacks most of the bones of ${baseName(model.name)}. Pick a skeleton that has them`,
    );
  }
  for (const file of given) {
    const [name, driven] = [baseName(file.name), drivenBy(file.nif)];
    if (timelinesOf(file.nif).length === 0)
      findings.warn('no-animation', `${name} holds no animation. Pick another file`);
    else if (driven.size > 0 && fitOf(driven, nif) < GOOD_FIT) {
      findings.warn(
        'mismatched-skeleton',
        `Most of the nodes that ${name} moves are not here. Pick a skeleton that has them`,
      );
    }
  }
  if (model || skeleton) return;
  findings.note(
    'no-skeleton',
    `${baseName(subject)} holds only motion, and with no skeleton its bones are not joined. Pick one under Skeleton, or give --skeleton NAME`,
  );
}

interface FileKind {
  readonly extension: string;
  readonly role: string;
}

/** Several names may be given, with commas between. */
function open(
  resources: Resources,
  typed: string,
  { extension, role }: FileKind,
  near: string,
  findings: Findings,
): NifFile[] {
  const names = (resources.has(typed) ? [typed] : typed.split(',')).flatMap((each) => {
    const found = nearby.filesCalled(resources, each, extension, near);
    if (found.length > 0) return found;
    const name = each.trim();
    resources.miss(name);
    const message = `missing ${role} ${name}: no .${extension} file has this name. Add it to the load order, or correct the name`;
    findings.warn('missing-resource', message, { data: { name: name.toLowerCase(), role } });
    return [];
  });
  return [...new Set(names)].flatMap((name) => {
    try {
      const nif = resources.load(name, readNif)!;
      for (const diagnostic of nif.damage) findings.report(diagnostic);
      return [{ name, nif }];
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      findings.report(error.diagnostic);
      return [];
    }
  });
}

function firstFitting(resources: Resources, names: readonly string[], wanted: ReadonlySet<string>): NifFile[] {
  for (const name of names.slice(0, MOST_MODELS_TRIED)) {
    const file = peek(resources, name);
    if (file && fitOf(wanted, file.nif) >= GOOD_FIT) return [file];
  }
  return [];
}

/** The model that it is named after, or else a skeleton above it, or else any model beside it that fits. */
function rigFor(resources: Resources, animation: NifFile): NifFile | undefined {
  const driven = drivenBy(animation.nif);
  const beside = nearby.filesIn(resources, folderOf(animation.name), 'nif');
  const namesakes = beside.filter((name) => lowerStemOf(animation.name).startsWith(lowerStemOf(name)));
  const fitting = (names: readonly string[]): NifFile | undefined => firstFitting(resources, names, driven)[0];
  return (
    fitting(namesakes.toSorted((a, b) => b.length - a.length)) ??
    fitting(nearby.skeletonsAbove(resources, animation)) ??
    fitting(driven.size >= FEWEST_TELLING_NAMES ? beside : [])
  );
}

function bonesFor(resources: Resources, animation: NifFile): NifFile[] {
  const rig = rigFor(resources, animation);
  return rig ? [skeletonFor(resources, rig, animation)[0] ?? rig] : [];
}

/** The model that a `.kf` is best seen on: the one that it goes with, or the fullest body beside its skeleton. */
export function modelFor(resources: Resources, { subject, animations: [animation] }: Cast): string | undefined {
  if (!animation || !isAnimation(subject)) return undefined;
  const rig = rigFor(resources, animation);
  if (!rig || !nearby.skeletonsAbove(resources, animation).includes(rig.name)) return rig?.name;
  return nearby
    .filesIn(resources, folderOf(rig.name), 'nif')
    .filter((name) => !nearby.isSkeletonName(name))
    .toSorted((a, b) => sizeOf(resources, b) - sizeOf(resources, a))
    .slice(0, MOST_MODELS_TRIED)
    .find((name) => {
      const body = peek(resources, name);
      const bones = body ? bonesOf(body.nif) : new Set<string>();
      return bones.size >= SMALLEST_BODY * drivenBy(animation.nif).size && fitOf(bones, rig.nif) >= GOOD_FIT;
    });
}

const sizeOf = (resources: Resources, name: string): number => resources.copies(name)[0]?.size ?? 0;

/** That of the animation that was asked for. Without one, only a skeleton beside the model, with animations of its own. */
function skeletonFor(resources: Resources, model: NifFile, animation: NifFile | undefined): NifFile[] {
  const bones = bonesOf(model.nif);
  if (bones.size === 0 || nearby.isSkeletonName(model.name)) return [];
  const ofModel = nearby.skeletonsAbove(resources, model);
  if (!animation) {
    const folder = folderOf(model.name);
    const beside = ofModel.filter((name) => folderOf(name) === folder);
    const isAnimated = beside.length > 0 && resources.list(folder, 'kf').length > 0;
    return isAnimated && timelinesOf(model.nif).length === 0 ? firstFitting(resources, beside, bones) : [];
  }
  if (fitOf(drivenBy(animation.nif), model.nif) === 1) return [];
  const twin = `${withoutExtension(animation.name)}.nif`;
  const names = [...nearby.skeletonsAbove(resources, animation), twin, ...ofModel];
  return firstFitting(
    resources,
    names.filter((name) => name !== model.name),
    bones,
  );
}

/** The `.kf` files that may be its own, by their names and places alone. */
export function animationsNear(resources: Resources, { name, nif }: NifFile): string[] {
  const [folder, stem] = [folderOf(name), lowerStemOf(name)];
  // Morrowind plays xName.kf for both Name.nif and xName.nif.
  if (nif.header.blockTypes === undefined) {
    return [`${folder}${stem}.kf`, `${folder}x${stem}.kf`].filter((each) => resources.has(each)).slice(0, 1);
  }
  if (nearby.isSkeletonName(name)) return resources.list(folder, 'kf');
  const namesakes = resources.list(folder + stem, 'kf').filter((each) => folderOf(each) === folder);
  return namesakes.length > 0 || blocksOf(nif, 'skin').length === 0
    ? namesakes
    : nearby.filesIn(resources, folder, 'kf');
}

function animationsFor(resources: Resources, rig: NifFile): NifFile[] {
  const near = animationsNear(resources, rig);
  const names =
    near.length > MOST_ANIMATION_FILES ? near.filter((name) => /^(mt)?idle$/.test(lowerStemOf(name))) : near;
  return names.flatMap((name) => {
    const file = peek(resources, name);
    return file && fitOf(drivenBy(file.nif), rig.nif) >= GOOD_FIT ? [file] : [];
  });
}
