import { createWarning, type Diagnostic, type Origin } from '../../../../diagnostics/diagnostic.js';
import { LIMITS } from '../../../../limits.js';
import { someOf } from '../../../../names.js';
import type { LineScanner } from './line-scanner.js';

const LARGEST_VALUE = LIMITS.measurement;

/** What to do about each kind of repair, by its diagnostic code. */
const ADVICE = {
  'invalid-number': 'Correct the numbers',
  'invalid-vertex-index': 'Correct the faces, or export the mesh again',
  'invalid-uv-index': 'Correct the faces, or export the mesh again',
  'empty-mesh': 'Give each some faces, or make it a dummy',
  'unknown-parent': 'Set each "parent" to a node that is defined before it',
  'unknown-node-kind': 'Correct the word after "node"',
  'unclosed-node': 'Add "endnode"',
  'invalid-offset': 'Compile the model again',
  'omitted-content': 'Keep the compiled model if you need them',
} as const;

export type RepairCode = keyof typeof ADVICE;

/** A line of a text model, or the list below it. */
export interface TextPosition {
  /** The line's `LineScanner.lineOffset`. */
  readonly offset: number;
  /** For a list: the number of values in each row. */
  readonly rowWidth?: number;
}

interface Repair {
  readonly code: RepairCode;
  readonly nodes: Set<string>;
  /** Of the first occurrence. */
  readonly line: number | undefined;
}

/** Mends a model's faults as it is read, and reports each kind once, with the nodes that had it. */
export class Repairs {
  private readonly repairsByProblem = new Map<string, Repair>();

  /** @param scanner For a text model, to turn positions into line numbers. */
  constructor(
    private readonly source: Origin,
    private readonly scanner?: LineScanner,
  ) {}

  /** @param valueIndex The index of the faulty value in the list at `position`. */
  note(code: RepairCode, problem: string, node: string, position?: TextPosition, valueIndex = 0): void {
    const createRepair = (): Repair => {
      const rowCount = position?.rowWidth ? Math.floor(valueIndex / position.rowWidth) + 1 : 0;
      return { code, nodes: new Set(), line: position && this.scanner?.getLineNumber(position.offset, rowCount) };
    };
    this.repairsByProblem.getOrInsertComputed(problem, createRepair).nodes.add(node);
  }

  /** Zeroes NaNs, infinities and the like, in place. */
  finite(values: Float32Array, node: string, position?: TextPosition): Float32Array {
    let firstIndex = -1;
    for (let at = 0; at < values.length; at++) {
      if (Math.abs(values[at]!) < LARGEST_VALUE) continue;
      values[at] = 0;
      if (firstIndex < 0) firstIndex = at;
    }
    if (firstIndex >= 0)
      this.note('invalid-number', 'NaN or infinite numbers were set to zero', node, position, firstIndex);
    return values;
  }

  /** The numbers of the faces whose corners exist. A face is `stride` values that start with its corners. */
  soundFaces(
    faces: ArrayLike<number>,
    stride: number,
    vertexCount: number,
    node: string,
    position?: TextPosition,
  ): number[] {
    const exists = (at: number): boolean => faces[at]! >= 0 && faces[at]! < vertexCount;
    const sound: number[] = [];
    const count = Math.floor(faces.length / stride);
    let firstIndex = -1;
    for (let face = 0, at = 0; face < count; face++, at += stride) {
      if (exists(at) && exists(at + 1) && exists(at + 2)) sound.push(face);
      else if (firstIndex < 0) firstIndex = at;
    }
    if (firstIndex >= 0)
      this.note('invalid-vertex-index', 'faces with bad vertex indices were dropped', node, position, firstIndex);
    return sound;
  }

  noteEmptyMesh(node: string, position?: TextPosition): void {
    this.note('empty-mesh', 'empty meshes were dropped', node, position);
  }

  get warnings(): Diagnostic[] {
    return Array.from(this.repairsByProblem, ([problem, { code, nodes, line }]) =>
      createWarning(code, `${problem} (${someOf([...nodes], 3)}). ${ADVICE[code]}`, {
        origin: this.source,
        ...(line !== undefined && { location: { line } }),
        data: { nodes: [...nodes] },
      }),
    );
  }
}
