import { clamp, lerp, normalise, type Vec3 } from './maths.js';
import { measureOpenness } from './occlusion.js';
import { tessellate, type Patch } from './patch.js';
import type { Piece } from './piece.js';

/** A patch and its rectangle of texels, counted from the bottom left, without the margin. */
export interface Tile<Paint> {
  readonly patch: Patch<Paint>;
  readonly left: number;
  readonly bottom: number;
  readonly width: number;
  readonly height: number;
}

/** A model's pieces, laid out on one texture. */
export interface Atlas<Paint> {
  readonly width: number;
  readonly height: number;
  readonly tiles: readonly Tile<Paint>[];
}

/** Texels repeated round each tile, so that filtering does not pick up its neighbours. */
const MARGIN = 2;

export function layOut<Paint>(pieces: readonly Piece<Paint>[], width: number, height = width): Atlas<Paint> {
  const patches = pieces.flatMap(tessellate);
  const area = patches.reduce((sum, { size, detail }) => sum + size[0] * size[1] * detail * detail, 0);
  for (let density = Math.sqrt((width * height) / area); density > 1; density *= 0.97) {
    const tiles = pack(patches, density, width, height);
    if (tiles) return { width, height, tiles };
  }
  throw new RangeError(`${patches.length} patches do not fit in ${width}x${height} texels`);
}

/** Drops each tile, tallest first, where it comes to rest lowest. */
function pack<Paint>(
  patches: readonly Patch<Paint>[],
  density: number,
  atlasWidth: number,
  atlasHeight: number,
): Tile<Paint>[] | undefined {
  const tiles = patches.map((patch) => {
    const texels = (metres: number, most: number): number =>
      clamp(Math.round(metres * patch.detail * density), 3, most - 2 * MARGIN);
    return {
      patch,
      left: 0,
      bottom: 0,
      width: texels(patch.size[0], atlasWidth),
      height: texels(patch.size[1], atlasHeight),
    };
  });
  const skyline = new Uint16Array(atlasWidth);
  for (const tile of tiles.toSorted((a, b) => b.height - a.height)) {
    const span = tile.width + 2 * MARGIN;
    let [left, bottom] = [0, Infinity];
    for (let x = 0; x + span <= atlasWidth; x++) {
      if (x > 0 && skyline[x] === skyline[x - 1]) continue;
      const rest = Math.max(...skyline.subarray(x, x + span));
      if (rest < bottom) [left, bottom] = [x, rest];
    }
    const top = bottom + tile.height + 2 * MARGIN;
    if (top > atlasHeight) return undefined;
    skyline.fill(top, left, left + span);
    tile.left = left + MARGIN;
    tile.bottom = bottom + MARGIN;
  }
  return tiles;
}

/** Position, normal and openness. */
const CHANNELS = 7;

/** Asks the painters for every texel in use. `light` is the soft daylight there, about 1 in the open. */
export function paintAtlas<Paint>(
  { tiles }: Atlas<Paint>,
  put: (column: number, row: number, paint: Paint, light: number) => void,
): void {
  const openness = measureOpenness(tiles.map(({ patch }) => patch));
  tiles.forEach(({ patch, left, bottom, width, height }, index) => {
    const [columns, rows] = patch.piece.shape.grid;
    const values = Float32Array.from(
      patch.modelled.flatMap((point, i) => [...point, ...patch.normals[i]!, openness[index]![i]!]),
    );
    const line = new Float32Array((columns + 1) * CHANNELS);
    for (let row = -MARGIN; row < height + MARGIN; row++) {
      const v = clamp((row + 0.5) / height);
      const below = Math.min(Math.floor(v * rows), rows - 1);
      for (let i = 0; i < line.length; i++) {
        line[i] = lerp(values[below * line.length + i]!, values[(below + 1) * line.length + i]!, v * rows - below);
      }
      for (let column = -MARGIN; column < width + MARGIN; column++) {
        const u = clamp((column + 0.5) / width);
        const cell = Math.min(Math.floor(u * columns), columns - 1);
        const at = cell * CHANNELS;
        const f = u * columns - cell;
        const normal: Vec3 = normalise([sample(line, at + 3, f), sample(line, at + 4, f), sample(line, at + 5, f)]);
        const paint = patch.paint({
          u,
          v,
          s: u * patch.size[0],
          t: v * patch.size[1],
          size: patch.size,
          x: sample(line, at, f),
          y: sample(line, at + 1, f),
          z: sample(line, at + 2, f),
          normal,
        });
        put(left + column, bottom + row, paint, lerp(0.52, 1, sample(line, at + 6, f)) * (1 + 0.07 * normal[2]));
      }
    }
  });
}

function sample(line: Float32Array, index: number, towardsNext: number): number {
  return lerp(line[index]!, line[index + CHANNELS]!, towardsNext);
}
