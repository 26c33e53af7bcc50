import { counted, stemOf, UniqueNames } from '../../../names.js';
import type { Clip, ClipSummary } from '../../../scene/scene.js';
import type { ControlGroup } from '../../controls.js';
import type { Omission } from '../../findings.js';
import type { Assembly } from '../../game.js';
import { createOptionError } from '../../option-error.js';
import type { Placed } from '../formats/blocks.js';
import { readEffectPlugs, readPart, readPlug, type Character, type JointRange } from '../formats/character.js';
import { readClips, type ClipRange } from '../formats/clips.js';
import { readJoints } from '../formats/joints.js';
import { readSkin } from '../formats/skins.js';
import type { Build, Loaded, Referrer } from './build.js';
import { secondsOf } from './keys.js';
import { addCollision } from './placed.js';
import { addPlug, trailCurves, trailSpanOf } from './plugs.js';
import { Skeleton } from './skeleton.js';
import { addPart, skinned } from './skins.js';

/** Held items are made for a body of this height. */
const USUAL_HEIGHT = 1.8;
/** The game decides by a clip's place which ones repeat, and their names follow that. */
const REPEATING = /^(basic|breath|walk|run|stand$)|breath$/i;

const effect: Omission = (count) => counted(count, 'particle effect (.fxb)', 'particle effects (.fxb)');

export interface Piece {
  readonly reference: string;
  /** Without one, it is named after its file. */
  readonly slot?: string;
  /** For an item that a player holds, in place of the plug's own. */
  readonly joint?: number;
}

/** A character file, a monster's row or a dressed player, as references. */
export interface Recipe {
  readonly from: Referrer;
  readonly placed?: Loaded<Placed>;
  readonly skeleton: string;
  readonly clips: string;
  readonly parts: readonly Piece[];
  readonly plugs: readonly Piece[];
  readonly jointRanges: readonly JointRange[];
  readonly effects: string;
  readonly collisionSkin: string;
}

export interface Naming {
  readonly title: string;
  /** For exported files. */
  readonly name: string;
}

export function recipeOf(character: Loaded<Character>): Recipe {
  const { parts, plugs } = character.content;
  const pieces = (references: readonly string[]): Piece[] => references.map((reference) => ({ reference }));
  return { ...character.content, from: character, placed: character, parts: pieces(parts), plugs: pieces(plugs) };
}

export function assembleFigure(
  build: Build,
  recipe: Recipe,
  { title, name }: Naming,
  own: () => ControlGroup[] = () => [],
): Assembly {
  const { from, placed } = recipe;
  const skeleton = new Skeleton(build, build.follow(from, 'skeleton', recipe.skeleton, readJoints), placed);
  const clipFile = build.follow(from, 'clip list', recipe.clips, readClips);
  const ranges = skeleton.nodes.length > 0 ? (clipFile?.content ?? []) : [];
  addPieces(build, recipe, skeleton, ranges.some(trailSpanOf));
  addUnseen(build, recipe, skeleton);

  const animations = summarise(ranges, clipFile?.file ?? '');
  const indexOf = (wanted: string): number =>
    animations.findIndex((each) => each.name.toLowerCase() === wanted.toLowerCase());
  const splits = recipe.jointRanges.map(({ first, last }, place) => {
    const id = `joints${place + 1}`;
    const value = build.options[id] ?? '';
    if (value && indexOf(value) < 0) throw createOptionError(id, `there is no animation "${value}"`);
    const holds = (joint: number): boolean => joint >= first && joint <= last;
    return { id, label: `Joints ${first}–${last}`, value, holds, range: value ? ranges[indexOf(value)] : undefined };
  });

  function clip(wanted: string): Clip {
    const [summary, range] = [animations[indexOf(wanted)], ranges[indexOf(wanted)]];
    if (!summary || !range) throw new Error(`${title} has no animation "${wanted}"`);
    const playedBy = (joint: number): unknown => splits.find((split) => split.range && split.holds(joint));
    const others = splits.flatMap((split) => {
      const tracks = split.range ? skeleton.tracksIn(split.range, (joint) => playedBy(joint) === split) : [];
      return tracks.map((track) => ({ ...track, period: secondsOf(split.range!) || undefined }));
    });
    const tracks = [...skeleton.tracksIn(range, (joint) => !playedBy(joint)), ...others];
    return { ...summary, tracks, effects: { curves: trailCurves(build, range), morphs: [], bursts: [] } };
  }

  function splitControls(): ControlGroup[] {
    const choices = [
      { value: '', label: 'As the rest' },
      ...animations.map((each) => ({ value: each.name, label: each.name })),
    ];
    const controls = splits.map(({ id, label, value }) => ({ kind: 'choice', id, label, value, choices }) as const);
    return controls.length > 0 ? [{ title: 'Animation by part', controls }] : [];
  }

  return {
    title,
    scene: build.toScene(name, true, skeleton.head),
    animations,
    idle: animations[0]?.name,
    clip,
    controls: () => [...own(), ...splitControls(), build.controls()],
    moreChoices: () => [],
    remedies: () => [],
  };
}

function addPieces(build: Build, { from, parts, plugs }: Recipe, skeleton: Skeleton, isSwung: boolean): void {
  const slots = new UniqueNames();
  let height = 0;
  for (const { reference, slot } of parts) {
    const part = build.follow(from, 'part', reference, readPart);
    if (part) height = Math.max(height, addPart(build, part, slots.claim(slot ?? stemOf(part.file)), skeleton));
  }
  for (const { reference, slot, joint: held } of plugs) {
    const plug = build.follow(from, 'plug', reference, readPlug);
    if (!plug) continue;
    const joint = held ?? plug.content.joint;
    const { nodes, root } = skeleton;
    if (nodes.length > 0 && nodes[joint] === undefined) {
      const message = `it hangs on joint ${joint}, which the skeleton, with ${nodes.length}, lacks. Correct the joint index, or use another skeleton`;
      build.findings.warn('missing-joint', message, { resource: plug.file });
    }
    const growth = held !== undefined && height > 0 ? height / USUAL_HEIGHT : 1;
    addPlug(build, plug, {
      slot: slots.claim(slot ?? stemOf(plug.file)),
      parent: nodes[joint] ?? root,
      growth,
      isSwung,
    });
  }
}

function addUnseen(build: Build, { from, placed, collisionSkin, effects }: Recipe, skeleton: Skeleton): void {
  if (placed) addCollision(build, placed, skeleton.base);
  const collision = build.follow(from, 'collision skin', collisionSkin, readSkin);
  if (collision) {
    const node = build.addNode({
      name: 'collision',
      kind: 'collision',
      parent: skeleton.base,
      resource: collision.file,
    });
    const { geometry, skin } = skinned(build, collision, skeleton);
    build.addGuide(node, 'collision', geometry, skin);
  }
  build.follow(from, 'effect list', effects, readEffectPlugs)?.content.forEach(() => build.findings.omit(effect));
}

/** In the file's order. The first clip of each name keeps it, and its namesakes are numbered. */
function summarise(ranges: readonly ClipRange[], resource: string): ClipSummary[] {
  const names = new UniqueNames();
  const wanted = ranges.map(({ name }, index) => name.trim() || `clip${index}`);
  const firsts = wanted.map((name) => (names.has(name) ? undefined : names.claim(name)));
  return ranges.map((range, index) => ({
    name: firsts[index] ?? names.claim(wanted[index]!),
    duration: secondsOf(range),
    loops: range.blendsToStart || REPEATING.test(range.name),
    resource,
  }));
}
