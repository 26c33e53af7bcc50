import type { Emitter, Light, Sway } from '../../../scene/effects.js';
import { boundGeometry } from '../../../scene/deform.js';
import { Poser } from '../../../scene/pose.js';
import type { Guide, Mesh, SceneNode } from '../../../scene/scene.js';
import type { Resources } from '../../resources.js';
import { restFactor, restOrientation, restVector, unlessNull } from '../formats/mdl/model.js';
import type { MdlMesh, MdlNode } from '../formats/mdl/model.js';
import { toEmitter, toLight, wordOf } from './emitters.js';
import type { Findings } from '../../findings.js';
import type { Made } from './keyed-effects.js';
import type { Finish, Materials } from './materials.js';
import { bindSkin, type Placed } from './skins.js';
import { toSceneGeometry, toSceneRotation, toSceneVector } from './space.js';
import { loadModel, type NamedModel } from './supermodels.js';
import { OMISSIONS } from './omissions.js';

const STIFFEST = 255;

export interface Placement extends Pick<SceneNode, 'parent' | 'slot' | 'joint'> {
  readonly scale?: number;
}

/** The lists of one Scene, filled model by model. */
export class Contents {
  readonly nodes: SceneNode[] = [];
  readonly meshes: Mesh[] = [];
  readonly guides: Guide[] = [];
  readonly emitters: Emitter[] = [];
  readonly lights: Light[] = [];

  constructor(
    private readonly resources: Resources,
    private readonly findings: Findings,
    private readonly materials: Materials,
  ) {}

  /** Keeps the model's whole tree with its transforms, as many parts are offset from their root. Returns its root. */
  addNodes({ resource, model }: NamedModel, { parent, slot, joint, scale: rootScale = 1 }: Placement): number {
    const firstNode = this.nodes.length;
    for (const node of model.nodes) {
      const isRoot = node.parent < 0;
      const scale = restFactor(node, 'scale') * (isRoot ? rootScale : 1);
      this.nodes.push({
        name: node.name,
        kind: node.kind,
        parent: isRoot ? parent : firstNode + node.parent,
        translation: toSceneVector(restVector(node, 'position')),
        rotation: toSceneRotation(restOrientation(node)),
        scale: [scale, scale, scale],
        joint,
        slot,
        resource,
      });
    }
    return firstNode;
  }

  /** Adds what the nodes of a placed model carry, and tells what each became. */
  furnish(placed: Placed & NamedModel, finish: Finish, skeleton?: Placed): Map<number, Made> {
    const { model, firstNode } = placed;
    const made = new Map<number, Made>();
    this.findings.report(...model.warnings);
    for (const [index, mdlNode] of model.nodes.entries()) {
      const node = firstNode + index;
      const { kind, mesh } = mdlNode;
      if (kind === 'emitter') {
        const child = model.nodes.findIndex((each) => each.parent === index && each.kind === 'reference');
        const emitter = this.emitterOf(placed.resource, mdlNode, node, child < 0 ? undefined : firstNode + child);
        made.set(index, { of: 'emitter', index: this.emitters.push(emitter) - 1 });
      } else if (kind === 'light') {
        if ([mdlNode.properties?.['flaresizes'] ?? []].flat().length > 0) this.findings.omit(OMISSIONS.flare);
        made.set(index, { of: 'light', index: this.lights.push(toLight(mdlNode, node)) - 1 });
      } else if (mesh) {
        const bound = mesh.skin && bindSkin(mesh.skin, node, placed, skeleton);
        const shape = { node, geometry: toSceneGeometry(mesh), skin: bound?.skin };
        if (!mesh.render) {
          this.guides.push({ ...shape, role: kind === 'aabb' ? 'collision' : 'hidden' });
          continue;
        }
        if (bound?.lacksBones) {
          const message = `the skin ${mdlNode.name} names bones that are not in the model. Add them, or correct its weights`;
          this.findings.warn('unknown-bones', message, { resource: placed.resource, data: { node: mdlNode.name } });
        }
        const material = this.materials.add(placed.resource, mdlNode, mesh, finish);
        made.set(index, { of: 'mesh', index: this.meshes.push({ ...shape, material, sway: swayOf(mesh) }) - 1 });
      }
    }
    return made;
  }

  /** A model's meshes in its own space, with no nodes of their own. */
  flatten(named: NamedModel): { mdlNode: MdlNode; mesh: MdlMesh; geometry: Mesh['geometry'] }[] {
    const apart = new Contents(this.resources, this.findings, this.materials);
    apart.addNodes(named, { parent: -1, slot: '', joint: false });
    const poser = new Poser({ nodes: apart.nodes });
    return named.model.nodes.flatMap((mdlNode, node) => {
      const { mesh } = mdlNode;
      return mesh ? [{ mdlNode, mesh, geometry: boundGeometry(poser, { node, geometry: toSceneGeometry(mesh) }) }] : [];
    });
  }

  private emitterOf(resource: string, mdlNode: MdlNode, node: number, target: number | undefined): Emitter {
    const chunkName = unlessNull(wordOf(mdlNode, 'chunkname'));
    if (!chunkName) {
      return toEmitter(mdlNode, { node, target, image: this.materials.addImage(resource, wordOf(mdlNode, 'texture')) });
    }
    const model = loadModel(this.resources.askedBy(resource), this.findings, chunkName);
    const chunk = (model ? this.flatten(model) : []).flatMap(({ mdlNode: owner, mesh, geometry }) =>
      mesh.render ? [{ geometry, material: this.materials.add(model!.resource, owner, mesh, {}) }] : [],
    );
    return toEmitter(mdlNode, { node, target, chunk });
  }
}

/** A constraint of 0 pins a vertex. From 1 on, the higher it is, the stiffer, and the less far it goes. */
function swayOf({ dangle }: MdlMesh): Sway | undefined {
  if (!dangle || !(dangle.displacement > 0)) return undefined;
  const { displacement, tightness, period } = dangle;
  const constraints = dangle.constraints.map((constraint) => Math.min(STIFFEST, Math.max(0, constraint || 0)));
  return {
    reach: constraints.map((constraint) => (constraint > 0 ? displacement * (1 - constraint / STIFFEST) : 0)),
    stiffness: constraints.map((constraint) => constraint * Math.max(0, tightness) * 0.5),
    damping: Math.max(0, period) * 1.5,
  };
}
