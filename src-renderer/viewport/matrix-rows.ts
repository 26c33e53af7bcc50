import { DataTexture, FloatType, RGBAFormat } from 'three';
import { blend, influencesOf, type Influences, type Shape } from '../../src-shared/scene/deform.js';
import type { Matrices } from '../../src-shared/scene/pose.js';
import type { Scene } from '../../src-shared/scene/scene.js';

/** Matrices to a line of the texture, as in the shader. */
export const ROWS_PER_LINE = 64;

/**
 * The matrices that the GPU skins with: one for each node. The shader blends four, so a vertex with more gets a
 * further one, which is blended here. Vertices with the same bones and weights share it.
 */
export class MatrixRows {
  readonly texture: DataTexture;
  private readonly matrices: Float32Array;
  private readonly mixes: Influences[] = [];
  private readonly narrowed = new Map<Shape, Influences>();

  constructor(private readonly scene: Scene) {
    const rows = new Map<string, number>();
    for (const shape of [...scene.meshes, ...scene.guides]) {
      const influences = shape.skin && influencesOf(shape);
      if (influences && influences.width > 4) this.narrowed.set(shape, this.narrow(influences, rows));
    }
    const lines = Math.ceil((scene.nodes.length + this.mixes.length) / ROWS_PER_LINE);
    this.matrices = new Float32Array(lines * ROWS_PER_LINE * 16);
    this.texture = new DataTexture(this.matrices, ROWS_PER_LINE * 4, lines, RGBAFormat, FloatType);
  }

  /** Four rows and weights per vertex. */
  influencesOf(shape: Shape): Influences {
    return this.narrowed.get(shape) ?? influencesOf(shape);
  }

  set(deformation: Matrices): void {
    this.matrices.set(deformation);
    for (const [index, mix] of this.mixes.entries()) {
      const at = deformation.length + index * 16;
      blend(deformation, mix, 0, this.matrices.subarray(at, at + 16));
    }
    this.texture.needsUpdate = true;
  }

  private narrow({ nodes, weights, width }: Influences, rows: Map<string, number>): Influences {
    const size = (nodes.length / width) * 4;
    const narrow = { nodes: new Uint16Array(size), weights: new Float32Array(size), width: 4 };
    for (let from = 0, to = 0; to < size; from += width, to += 4) {
      const own = { nodes: nodes.subarray(from, from + width), weights: weights.subarray(from, from + width), width };
      if (own.weights.subarray(4).some(Boolean)) {
        const key = `${own.nodes.join()} ${own.weights.join()}`;
        if (!rows.has(key)) rows.set(key, this.scene.nodes.length + this.mixes.push(own) - 1);
        [narrow.nodes[to], narrow.weights[to]] = [rows.get(key)!, 1];
      } else {
        narrow.nodes.set(own.nodes.subarray(0, 4), to);
        narrow.weights.set(own.weights.subarray(0, 4), to);
      }
    }
    return narrow;
  }
}
