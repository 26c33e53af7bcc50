import { LIMITS } from '../../../limits.js';
import { stemOf } from '../../../names.js';
import type { SceneNode } from '../../../scene/scene.js';
import { describeDamage } from '../../damage.js';
import { HIDDEN_FLAG } from '../formats/nif/blocks/base.js';
import type { Link } from '../formats/nif/cursor.js';
import { type AvBlock, follow, followObject, type Nif } from '../formats/nif/nif.js';
import { BS, v } from '../formats/nif/versions.js';
import { type Build, type Concealment, type Model, type NifFile, type Placed, ROOT } from './build.js';
import { toScenePose } from './space.js';
import { shownChildren } from './switches.js';

export interface TreeSettings {
  /** The node that the file's roots hang from. */
  readonly parent?: number;
  /** A node that the Scene already has and that takes this object's place, as a skeleton's bone does a stand-in's. */
  readonly existingNode?: (block: AvBlock) => number | undefined;
  /** Whether a clip shows or hides this object. */
  readonly isSwitched?: (block: AvBlock) => boolean;
}

/** It stops a file whose nodes share children without end, and leaves room for the nodes that skins and effects add. */
const MAX_OBJECT_COUNT = LIMITS.sceneNodes >> 1;
const MOST_PROPERTIES = 64;

/** By the low three bits of the mode. Any other faces the camera with the file's Z. */
const BILLBOARDS: Readonly<Record<number, SceneNode['billboard']>> = { 1: 'z', 5: 'y' };

interface Step {
  readonly link: Link;
  readonly parent?: Placed;
  readonly isSpare?: boolean;
}

/** Gives every object below the file's roots a node. `addContents` then adds what they draw. */
export function addTree(build: Build, { file, nif }: NifFile, settings: TreeSettings = {}): Model {
  const placed: Placed[] = [];
  const nodeOf = new Map<Link, number>();
  const steps: Step[] = nif.roots.map((link) => ({ link })).toReversed();
  for (let step = steps.pop(), taken = 0; step; step = steps.pop()) {
    const { link, parent } = step;
    const block = followObject(nif, link);
    if (!block) continue;
    if (++taken > MAX_OBJECT_COUNT) {
      build.findings.report(
        describeDamage(`it has more than ${MAX_OBJECT_COUNT} objects, and the rest are left out`, { resource: file }),
      );
      break;
    }
    if (nodeOf.has(link) && isWithin(parent, block)) {
      build.findings.report(describeDamage(`block ${link} (${block.type}) is its own ancestor`, { resource: file }));
      continue;
    }
    const node = settings.existingNode?.(block) ?? addNode(build, file, block, parent?.node ?? settings.parent ?? ROOT);
    const isSwitched = settings.isSwitched?.(block) ?? false;
    const isOff = (block.flags & HIDDEN_FLAG) !== 0;
    const isSpare = step.isSpare || (isOff && !isSwitched) || isStump(nif, block);
    const own: Placed = {
      block,
      node,
      parent,
      properties: [...block.properties, ...(parent?.properties ?? [])].slice(0, MOST_PROPERTIES),
      concealment: concealmentOf(nif, block, parent) ?? (isSpare ? 'spare' : undefined),
      visibility: isSwitched ? (isOff ? 0 : (parent?.visibility ?? 1)) : parent?.visibility,
    };
    placed.push(own);
    if (!nodeOf.has(link)) nodeOf.set(link, node);
    if (block.kind !== 'node') continue;
    const isShown = shownChildren(build, nif, block);
    for (let at = block.children.length - 1; at >= 0; at--) {
      steps.push({ link: block.children[at]!, parent: own, isSpare: !isShown(at) });
    }
  }
  return { file, nif, placed, nodeOf, meshOf: new Map(), lightOf: new Map() };
}

/** Whether it is this block, or lies below it. */
function isWithin(placed: Placed | undefined, block: AvBlock): boolean {
  for (let at = placed; at; at = at.parent) if (at.block === block) return true;
  return false;
}

function addNode(build: Build, file: string, block: AvBlock, parent: number): number {
  const name = block.name || `${block.type} ${block.index}`;
  const mode = block.kind === 'node' ? block.billboardMode : undefined;
  return build.addNode({
    name,
    kind: block.type,
    resource: file,
    parent,
    ...toScenePose(block.transform),
    slot: block.kind === 'shape' ? name : stemOf(file),
    joint: block.kind !== 'shape' || block.skin < 0,
    billboard: mode === undefined ? undefined : (BILLBOARDS[mode & 7] ?? 'topFacing'),
  });
}

/** Fallout 3 and New Vegas show the caps of a limb only once it is severed. Their body parts count from 101 and 201. */
function isStump(nif: Nif, block: AvBlock): boolean {
  const parts = block.kind === 'shape' ? (follow(nif, block.skin, 'skin')?.bodyParts ?? []) : [];
  return nif.header.bsVersion <= BS.fallout3 && parts.length > 0 && parts.every((part) => part > 100 && part < 300);
}

function concealmentOf({ header }: Nif, { type, name }: AvBlock, parent?: Placed): Concealment | undefined {
  if (type === 'RootCollisionNode') return 'collision';
  if (parent?.concealment && parent.concealment !== 'spare') return parent.concealment;
  // A root often has its file's name, which may be anything.
  if (!parent) return undefined;
  if (type === 'AvoidNode' || /^(tri )?editormarker/i.test(name)) return 'marker';
  if (header.version === v(4, 0, 0, 2)) {
    if (/^bounding box$/i.test(name)) return 'marker';
    if (/^(tri )?shadow/i.test(name)) return 'shadow';
  }
  return parent.concealment;
}
