import { FormatError } from '../../../bytes/format-error.js';
import { stemOf } from '../../../names.js';
import type { Emitter, Light } from '../../../scene/effects.js';
import type { Guide, Marker, Mesh, Scene, SceneCamera, SceneNode } from '../../../scene/scene.js';
import type { Control, Options } from '../../controls.js';
import { Findings } from '../../findings.js';
import type { Resources } from '../../resources.js';
import type { Link } from '../formats/nif/cursor.js';
import type { AvBlock, Nif } from '../formats/nif/nif.js';
import { readNif } from '../formats/nif/read.js';
import { Binder } from './binder.js';
import { NO_MOVE } from './space.js';
import { Surfaces } from './surfaces/surfaces.js';

/** One NIF among the resources. */
export interface NifFile {
  readonly file: string;
  readonly nif: Nif;
}

/** Why an object is never drawn. A `spare` is switched off, or is another level of detail. */
export type Concealment = 'spare' | 'marker' | 'shadow' | 'collision';

/** One object of a NIF in the Scene. A block that has two parents is placed twice. */
export interface Placed {
  readonly block: AvBlock;
  readonly node: number;
  readonly parent?: Placed;
  /** Its own and those that it inherits, the nearest first. */
  readonly properties: readonly Link[];
  /** Its own or an ancestor's. */
  readonly concealment?: Concealment;
  /** Whether it shows at rest, where a clip may show or hide it or an ancestor. */
  readonly visibility?: 0 | 1;
}

/** One NIF in the Scene. */
export interface Model extends NifFile {
  /** Parents come before their children. */
  readonly placed: readonly Placed[];
  /** The Scene's node, by block index. */
  readonly nodeOf: ReadonlyMap<Link, number>;
  /** The Scene's mesh for each shape that is drawn, and its light for each light, once `addContents` has run. */
  readonly meshOf: Map<Placed, number>;
  readonly lightOf: Map<Placed, number>;
}

/** The node that holds everything else. */
export const ROOT = 0;

/** One Scene, while it is put together. */
export class Build {
  readonly findings = new Findings();
  readonly nodes: SceneNode[] = [];
  readonly meshes: Mesh[] = [];
  readonly guides: Guide[] = [];
  readonly emitters: Emitter[] = [];
  readonly lights: Light[] = [];
  readonly markers: Marker[] = [];
  readonly cameras: SceneCamera[] = [];
  /** For the switches and levels of detail that were met, by id. */
  readonly controls = new Map<string, Control>();
  readonly binder = new Binder(this.nodes);
  readonly surfaces: Surfaces;
  hiddenTriangles = 0;
  /** The vertices and corners of all shapes so far. */
  drawnSize = 0;

  constructor(
    readonly resources: Resources,
    readonly options: Options,
    private readonly subject: string,
  ) {
    this.surfaces = new Surfaces(resources, this.findings, resources.isForRecord);
    this.addNode({ name: stemOf(subject), kind: 'file', resource: subject, parent: -1 });
  }

  /** Throws if there is no such file, or none of it can be read. Lesser damage becomes warnings. */
  open(file: string, resources = this.resources): NifFile {
    const nif = resources.load(file, readNif);
    if (!nif) throw new FormatError(file, 'there is no such resource');
    for (const diagnostic of nif.damage) this.findings.report(diagnostic);
    return { file, nif };
  }

  addNode(node: Pick<SceneNode, 'name' | 'kind' | 'resource' | 'parent'> & Partial<SceneNode>): number {
    return this.nodes.push({ ...NO_MOVE, joint: true, slot: stemOf(node.resource), ...node }) - 1;
  }

  /** Its triangles count as hidden. */
  addGuide(guide: Guide): void {
    if (guide.geometry.indices.length > 0) this.guides.push(guide);
    this.hiddenTriangles += guide.geometry.indices.length / 3;
  }

  toScene(): Scene {
    const { meshes, emitters, lights, guides, cameras, hiddenTriangles } = this;
    const { materials, images } = this.surfaces;
    const nodes = this.binder.boundNodes();
    const rigged = meshes.some(({ skin }) => skin) || (meshes.length === 0 && nodes.some(isBone));
    const head = rigged ? nodes.findIndex(({ name, joint }) => joint && HEAD.test(name)) : -1;
    const contents = { nodes, meshes, materials, images: images.all, emitters, lights, guides, cameras };
    return {
      name: stemOf(this.subject),
      ...contents,
      rigged,
      hiddenTriangles,
      markers: this.markers,
      // Fallout 3's skeletons hold one triangle, for the face's morphs to be keyed on.
      isSkeleton:
        emitters.length === 0 && meshes.every(({ geometry }) => geometry.indices.length <= 3) && nodes.some(isBone),
      head: head < 0 ? undefined : head,
      ...this.findings.summary(),
    };
  }
}

const HEAD = /^(bip\d* |npc )?head( \[head\])?$/i;
const isBone = ({ name }: SceneNode): boolean => /^(bip\d*\b|npc |com$)/i.test(name);
