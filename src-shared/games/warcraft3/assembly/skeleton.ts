import { mat4, quat, vec3 } from 'gl-matrix';
import { History } from '../../../scene/motion/history.js';
import type { Clip, SceneCamera, SceneNode, Track, TrackPath, Vec3 } from '../../../scene/scene.js';
import { sampleTrack, takeShortArcs, timeFor, TRACK_WIDTH } from '../../../scene/tracks.js';
import { NodeFlag, type Model, type ModelNode, type Sequence, type Track as ModelTrack } from '../formats/mdx/model.js';
import { keysIn } from './keys.js';
import { toScenePlace, toSceneValues, UNIT } from './space.js';

const ROOT = 0;
const FRAME = 1 / 30;
const MOST_SAMPLES = 2000;
/** The file's angle is across a 4:3 screen. */
const VERTICAL_DEGREES = (0.75 * 180) / Math.PI;

/** The game's X, Y and Z are the Scene's Z, X and Y. */
const BILLBOARDS: readonly (readonly [number, SceneNode['billboard']])[] = [
  [NodeFlag.cameraAnchored, 'anchored'],
  [NodeFlag.billboarded, 'facing'],
  [NodeFlag.billboardedLockX, 'z'],
  [NodeFlag.billboardedLockY, 'x'],
  [NodeFlag.billboardedLockZ, 'y'],
];
const IGNORES: Record<TrackPath, number> = {
  translation: NodeFlag.dontInheritTranslation,
  rotation: NodeFlag.dontInheritRotation,
  scale: NodeFlag.dontInheritScaling,
};

type Moves = Partial<Pick<ModelNode, 'translation' | 'rotation' | 'scaling' | 'flags'>>;

/** A model's nodes in the Scene, below one root. At rest none is turned, and each lies at its pivot. */
export class Skeleton {
  readonly nodes: SceneNode[] = [];
  readonly cameras: SceneCamera[] = [];
  private readonly pivots: Vec3[] = [];
  private readonly moves: Moves[] = [];
  private readonly placed = new Map<ModelNode, number>();
  private readonly byId = new Map<number, ModelNode>();

  constructor(
    private readonly model: Model,
    private readonly resource: string,
  ) {
    this.add('root', 'root', -1, [0, 0, 0]);
    for (const node of model.nodes.toReversed()) this.byId.set(node.objectId, node);
    for (const node of model.nodes) this.place(node);
    for (const { name, position, target, fieldOfView, translation, targetTranslation } of model.cameras) {
      this.cameras.push({
        name,
        node: this.add(name, 'camera', ROOT, toScenePlace(position), { translation }),
        target: this.add(`${name} target`, 'camera', ROOT, toScenePlace(target), { translation: targetTranslation }),
        fieldOfView: Math.min(150, Math.max(1, fieldOfView * VERTICAL_DEGREES || 0)),
      });
    }
  }

  indexOf(node: ModelNode): number {
    return this.placed.get(node)!;
  }

  /** An id that names no node stays still, with the root. */
  indexOfId(objectId: number): number {
    const node = this.byId.get(objectId);
    return node ? this.indexOf(node) : ROOT;
  }

  /** A node that only marks a place below another, and that exports leave out of the skeleton. */
  addFixed(name: string, kind: string, parent: number, offset: Vec3): number {
    const pivot = vec3.add([0, 0, 0], this.pivots[parent]!, offset);
    const index = this.add(name, kind, parent, [pivot[0], pivot[1], pivot[2]]);
    this.nodes[index] = { ...this.nodes[index]!, joint: false, slot: name };
    return index;
  }

  tracksIn(sequence: Sequence, clip: Omit<Clip, 'tracks'>): Track[] {
    let tracks = this.moves.flatMap(({ translation, rotation, scaling }, node) => [
      ...this.trackOf(node, 'translation', translation, sequence),
      ...this.trackOf(node, 'rotation', rotation, sequence),
      ...this.trackOf(node, 'scale', scaling, sequence),
    ]);
    // Parents first, as a node undoes all that its ancestors have done.
    for (const [node, { flags = 0 }] of this.moves.entries()) {
      const paths = (Object.keys(IGNORES) as TrackPath[]).filter((path) => flags & IGNORES[path]);
      if (paths.length === 0) continue;
      const undone = paths.map((path) => this.undoParent(node, path, { ...clip, loops: false, tracks }));
      tracks = [...tracks.filter((track) => track.node !== node || !paths.includes(track.path)), ...undone];
    }
    return tracks;
  }

  /** Parents often come later in the file. One whose line of parents is a circle hangs from the root. */
  private place(node: ModelNode): void {
    const line = new Set<ModelNode>();
    let above: ModelNode | undefined = node;
    for (; above && !this.placed.has(above) && !line.has(above); above = this.byId.get(above.parent)) line.add(above);
    let parent = (above && this.placed.get(above)) ?? ROOT;
    for (const each of [...line].toReversed()) {
      const at = Math.max(0, each.objectId) * 3;
      parent = this.add(each.name, each.kind, parent, toScenePlace(this.model.pivots.subarray(at, at + 3)), each);
      this.placed.set(each, parent);
    }
  }

  private add(name: string, kind: string, parent: number, pivot: Vec3, moves: Moves = {}): number {
    const [x, y, z] = this.pivots[parent] ?? [0, 0, 0];
    this.pivots.push(pivot);
    this.moves.push(moves);
    this.nodes.push({
      name,
      kind,
      parent,
      translation: [pivot[0] - x, pivot[1] - y, pivot[2] - z],
      rotation: [0, 0, 0, 1],
      scale: [1, 1, 1],
      joint: true,
      slot: 'body',
      resource: this.resource,
      billboard: BILLBOARDS.find(([flag]) => (moves.flags ?? 0) & flag)?.[1],
    });
    return this.nodes.length - 1;
  }

  private trackOf(node: number, path: TrackPath, track: ModelTrack | undefined, sequence: Sequence): Track[] {
    const keys = track && keysIn(this.model, sequence, track);
    if (!keys) return [];
    const rest = this.nodes[node]!.translation;
    const values =
      path === 'rotation'
        ? toRotations(toSceneValues(keys.values, 4))
        : path === 'scale'
          ? toSceneValues(keys.values, 3)
          : toSceneValues(keys.values, 3, UNIT).map((value, at) => value + rest[at % 3]!);
    return [{ ...keys, node, path, values }];
  }

  /** A Scene's nodes inherit everything, so one that should not is keyed to do the opposite of its parent. */
  private undoParent(node: number, path: TrackPath, clip: Clip): Track {
    const { parent, [path]: rest } = this.nodes[node]!;
    const history = new History(this, clip, [parent]);
    const own = clip.tracks.find((track) => track.node === node && track.path === path);
    const steps = Math.min(MOST_SAMPLES, Math.ceil(clip.duration / FRAME));
    const times = Float32Array.from({ length: steps + 1 }, (_, step) => (clip.duration * step) / (steps || 1));
    const values = Array.from(times).flatMap((time) => {
      const value = own
        ? sampleTrack(own, timeFor(own, time, time), new Float32Array(TRACK_WIDTH[path]))
        : Float32Array.from(rest);
      const above = history.at(parent, time);
      if (path === 'scale') vec3.divide(value, value, mat4.getScaling([0, 0, 0], above));
      else if (path === 'rotation')
        quat.multiply(value, quat.invert([0, 0, 0, 1], mat4.getRotation([0, 0, 0, 1], above)), value);
      else
        vec3.transformMat4(
          value,
          vec3.add(value, value, this.pivots[parent]!),
          mat4.invert(above, above) ?? mat4.create(),
        );
      // A parent of size zero cannot be undone.
      return value.every(Number.isFinite) ? [...value] : [...rest];
    });
    const keyed = Float32Array.from(values);
    return { node, path, times, values: path === 'rotation' ? toRotations(keyed) : keyed };
  }
}

/** Of unit length, in place. One of zeros becomes the identity. */
function toRotations(values: Float32Array): Float32Array {
  for (let at = 0; at < values.length; at += 4) {
    const rotation = values.subarray(at, at + 4);
    if (quat.length(rotation) > 1e-6) quat.normalize(rotation, rotation);
    else quat.identity(rotation);
  }
  return takeShortArcs(values);
}
