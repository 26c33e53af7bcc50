import { FormatError } from '../../../bytes/format-error.js';
import { toDiagnostic } from '../../../diagnostics/diagnostic-error.js';
import type { Emitter } from '../../../scene/effects.js';
import type { Geometry, Guide, Mesh, Scene, SceneNode } from '../../../scene/scene.js';
import type { Control, ControlGroup, Options } from '../../controls.js';
import { Findings } from '../../findings.js';
import { createOptionError } from '../../option-error.js';
import type { Decoder, Resources } from '../../resources.js';
import { EncryptedError } from '../formats/encrypted.js';
import { DETAIL_LEVELS } from '../formats/skins.js';
import { resolve, resourceName } from '../paths.js';
import { Materials } from './materials.js';
import { NO_TURN } from './space.js';

const COARSEST = DETAIL_LEVELS - 1;
const [SMALLEST_SIZE, LARGEST_SIZE] = [0.001, 1000];

/** What holds a reference. */
export interface Referrer {
  /** The file, beside which the reference is also looked for. */
  readonly file: string;
  /** The file, or its row. */
  readonly asker: string;
}

export interface Loaded<Content> extends Referrer {
  readonly content: Content;
}

export const trianglesOf = ({ indices }: { readonly indices: ArrayLike<number> }): number =>
  Math.floor(indices.length / 3);

/** One Scene, while it is put together. */
export class Build {
  readonly findings = new Findings();
  readonly materials: Materials = new Materials(this);
  readonly nodes: SceneNode[] = [];
  readonly meshes: Mesh[] = [];
  readonly emitters: Emitter[] = [];
  /** From 0, the finest, to 3. Skins take the nearest whole level. */
  readonly level: number;
  readonly size: number;
  hiddenTriangles = 0;
  /** How finely the meshes so far can change their detail, if at all. */
  levelStep?: number;
  private readonly guides: Guide[] = [];

  constructor(
    readonly resources: Resources,
    readonly options: Options,
  ) {
    this.level = numberOption(options, 'lod', 0, [0, COARSEST]);
    this.size = numberOption(options, 'scale', 1, [SMALLEST_SIZE, LARGEST_SIZE]);
  }

  /** For progressive meshes. It stops at a quarter, as skins about do: their very coarsest level is a few shards. */
  get detail(): number {
    return 1 - this.level / DETAIL_LEVELS;
  }

  /** The subject's own file, whose fault is the subject's. */
  open<Content extends object>(file: string, decode: Decoder<Content>): Loaded<Content> {
    const content = this.resources.load(file, decode);
    if (!content) throw new FormatError(file, 'there is no such resource');
    return { file, asker: file, content };
  }

  /** Undefined for an empty reference. One that dangles or is damaged is noted too, and the rest goes on. */
  follow<Content extends object>(
    from: Referrer,
    role: string,
    reference: string,
    decode: Decoder<Content>,
  ): Loaded<Content> | undefined {
    const name = resourceName(reference);
    if (!name) return undefined;
    const wanted = this.resources.askedBy(from.asker).wantedAs(role);
    const file = resolve(wanted, reference, from.file);
    if (!file) this.findings.miss(name, wanted);
    try {
      return file === undefined ? undefined : { file, asker: file, content: wanted.load(file, decode)! };
    } catch (error) {
      const diagnostic = toDiagnostic(error);
      this.findings.report(error instanceof EncryptedError ? { ...diagnostic, severity: 'warning' } : diagnostic);
      return undefined;
    }
  }

  addNode(node: Pick<SceneNode, 'name' | 'kind' | 'resource'> & Partial<SceneNode>): number {
    const still = { translation: [0, 0, 0], rotation: NO_TURN, scale: [1, 1, 1] } as const;
    return this.nodes.push({ ...still, parent: -1, joint: false, slot: node.name, ...node }) - 1;
  }

  addMesh(mesh: Mesh): void {
    if (mesh.geometry.indices.length > 0) this.meshes.push(mesh);
  }

  addGuide(node: number, role: Guide['role'], geometry: Geometry, skin?: Guide['skin']): void {
    if (geometry.indices.length > 0) this.guides.push({ node, role, geometry, skin });
    this.hiddenTriangles += trianglesOf(geometry);
  }

  toScene(name: string, rigged: boolean, head?: number): Scene {
    const { nodes, meshes, emitters, guides, hiddenTriangles } = this;
    const { all: materials, images } = this.materials;
    const drawn = { nodes, meshes, materials, images, emitters, lights: [], guides };
    return { name, ...drawn, rigged, head, hiddenTriangles, ...this.findings.summary() };
  }

  controls(): ControlGroup {
    const { level, size, levelStep } = this;
    const idle = levelStep === undefined ? 'It has only one level of detail' : undefined;
    const controls: Control[] = [
      {
        kind: 'slider',
        id: 'lod',
        label: 'Detail level',
        value: String(level),
        least: 0,
        most: COARSEST,
        step: levelStep ?? 1,
        idle,
      },
      { kind: 'slider', id: 'scale', label: 'Scale', value: String(size), least: 0.1, most: 4, step: 0.05 },
    ];
    return { title: 'Detail and size', controls };
  }
}

function numberOption(options: Options, id: string, usual: number, [least, most]: readonly [number, number]): number {
  const text = options[id]?.trim();
  if (!text) return usual;
  if (Number(text) >= least && Number(text) <= most) return Number(text);
  throw createOptionError(id, `"${text}" is not a number from ${least} to ${most}`);
}
