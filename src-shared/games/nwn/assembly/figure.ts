import { withoutExtension } from '../../../names.js';
import type { Scene } from '../../../scene/scene.js';
import type { Assembly } from '../../game.js';
import type { Resources } from '../../resources.js';
import { readWalkmesh } from '../formats/mdl/mdl.js';
import { unlessNull, type Mdl } from '../formats/mdl/model.js';
import { toResref } from '../formats/resource-types.js';
import { partnersOf } from './binding.js';
import { buildClip, idleOf, listClips, type Performer } from './clips.js';
import { Contents, type Placement } from './contents.js';
import { wordOf } from './emitters.js';
import type { Findings } from '../../findings.js';
import { Materials, type Finish } from './materials.js';
import { findNode } from './skins.js';
import { inheritAnimations, loadModel, type NamedModel } from './supermodels.js';

export { loadModel };

export interface Attachment extends Finish {
  readonly slot: string;
  /** A node of the body, by name. Without one it hangs from the root. */
  readonly hook?: string;
  readonly scale?: number;
  /** A `part` or an `item` is rigid and follows its hook; a part's skins may bind to the body. The others animate. */
  readonly role: 'part' | 'item' | 'garment' | 'appendage' | 'effect';
}

const HEAD_NAMES = ['head_g', 'head'];
/** A reference to it only marks a place, such as the end of a bolt. */
export const PLACEHOLDER = 'fx_ref';
const MAX_REFERENCE_COUNT = 64;
/** The files that hold the walkmesh of a placeable and of a door. */
const WALKMESH_EXTENSIONS = ['pwk', 'dwk'];

/** Builds one Scene from a body and the models attached to it. */
export class Figure {
  readonly materials: Materials;
  private readonly contents: Contents;
  private readonly performers: Performer[] = [];
  private referenceCount = 0;

  constructor(
    private readonly resources: Resources,
    private readonly findings: Findings,
    body: NamedModel,
    finish: Finish,
  ) {
    this.materials = new Materials(resources, findings);
    this.contents = new Contents(resources, findings, this.materials);
    this.place(body, { parent: -1, slot: 'body', joint: true }, 'body', finish, []);
  }

  private get body(): Performer {
    return this.performers[0]!;
  }

  attach(attached: NamedModel, attachment: Attachment): void {
    const { slot, hook, role, scale } = attachment;
    const parent = hook === undefined ? 0 : findNode(this.body, hook);
    if (parent === undefined) {
      const message = `${attached.resource} is not shown: ${this.body.resource} has no node "${hook}" to hang it from. Add a dummy node of that name`;
      this.findings.warn('missing-hook', message, { data: { hook, model: attached.resource } });
      return;
    }
    const isRigid = role === 'part' || role === 'item';
    const placement = { parent, slot, scale, joint: !isRigid };
    this.place(isRigid ? { ...attached, model: equipped(attached.model) } : attached, placement, role, attachment, []);
  }

  /** Adds the walkmesh that lies beside the body's model, if one does. */
  addWalkmesh(): void {
    for (const extension of WALKMESH_EXTENSIONS) {
      const resource = `${withoutExtension(this.body.resource)}.${extension}`;
      const wanted = this.resources.askedBy(this.body.resource).wantedAs('walkmesh');
      const model = this.findings.attempt(() => wanted.load(resource, readWalkmesh));
      for (const { geometry } of model ? this.contents.flatten({ resource, model }) : []) {
        this.contents.guides.push({ node: 0, geometry, role: 'collision' });
      }
    }
  }

  /** `headName` is the node that the tables give as the head. */
  finish(name: string, headName?: string): Pick<Assembly, 'scene' | 'animations' | 'idle' | 'clip'> {
    const { body, performers, materials } = this;
    const { nodes, meshes, guides, emitters, lights } = this.contents;
    const isAssembled = nodes.length > body.model.nodes.length;
    const scene: Scene = {
      name,
      nodes,
      meshes,
      materials: materials.all,
      images: materials.textures.images,
      emitters,
      lights,
      guides,
      rigged: isAssembled || body.animations.size > 0 || meshes.some((mesh) => mesh.skin),
      head: [headName, ...HEAD_NAMES]
        .map((each) => each && findNode(body, each))
        .find((node) => typeof node === 'number'),
      hiddenTriangles: guides.reduce((sum, { geometry }) => sum + geometry.indices.length / 3, 0),
      ...this.findings.summary(),
    };
    return {
      scene,
      animations: listClips(performers),
      idle: idleOf(performers),
      clip: (clip) => buildClip([body, ...performers.slice(1)], clip),
    };
  }

  /** `referrers` are the models whose reference nodes led here. */
  private place(
    named: NamedModel,
    placement: Placement,
    role: Attachment['role'] | 'body',
    finish: Finish,
    referrers: readonly string[],
  ): void {
    const { contents, resources, findings } = this;
    const firstNode = contents.addNodes(named, placement);
    const made = contents.furnish({ ...named, firstNode }, finish, role === 'part' ? this.body : undefined);
    if (role !== 'part' && role !== 'item') {
      this.performers.push({
        ...named,
        firstNode,
        role,
        made,
        animations: inheritAnimations(resources, findings, named),
      });
    }

    const chain = [...referrers, named.resource];
    for (const [index, node] of named.model.nodes.entries()) {
      const name = unlessNull(wordOf(node, 'refmodel'));
      if (!name || name === PLACEHOLDER) continue;
      if (chain.includes(`${toResref(name)}.mdl`)) {
        const message = `its reference nodes form a cycle: ${[...chain, `${name}.mdl`].join(' > ')}. Correct the refmodel line of ${named.resource}`;
        findings.warn('reference-cycle', message, { resource: chain[0] });
      } else if (++this.referenceCount > MAX_REFERENCE_COUNT) {
        const message = `only its first ${MAX_REFERENCE_COUNT} reference nodes were followed`;
        findings.note('limit-exceeded', message, { resource: this.body.resource });
      } else {
        const referred = loadModel(resources.askedBy(named.resource), findings, name);
        const below = { ...placement, parent: firstNode + index, scale: 1 };
        if (referred) this.place(referred, below, placement.joint ? 'appendage' : 'item', {}, chain);
      }
    }
  }
}

/** A torch is unlit at rest. Its flame is lit by the animation that plays as it is taken in hand, and stays so. */
function equipped(model: Mdl): Mdl {
  const animation = model.animations.find(({ name }) => /^(equip|default)$/i.test(name));
  if (!animation) return model;
  const partners = partnersOf(model, animation);
  const nodes = model.nodes.map((node, index) => {
    const keyed = [...(partners[index]?.controllers ?? [])].filter(
      ([name]) => !/^(position|orientation|scale)$/.test(name),
    );
    const isEffect = node.kind === 'emitter' || node.kind === 'light';
    return isEffect ? { ...node, controllers: new Map([...node.controllers, ...keyed]) } : node;
  });
  return { ...model, nodes };
}
