import { fileOf, type N3Reader } from './blocks.js';
import type { CollisionMesh } from './meshes.js';
import { readShapeBlock, type Shape } from './shape.js';

/** `.opd`: the scenery of a zone, without its terrain. */
export interface Zone {
  readonly width: number;
  readonly length: number;
  readonly collision: CollisionMesh;
  readonly shapes: readonly Shape[];
}

const CELL_METRES = 16;
const SUBCELLS = 16;
/** Old files start with the width, whose bits are a far larger number. */
const LARGEST_VERSION = 0xffff;

export const readZone = fileOf((reader): Zone => {
  const version = reader.u32('version');
  if (version === 0 || version > LARGEST_VERSION) reader.seek(0);
  else if (version === 1) reader.text('name');
  else throw reader.error(`version ${version} is not supported: only zones of clients up to 1298 are`, 0);

  const [width, length] = [reader.number('width'), reader.number('length')];
  if (width < 0 || length < 0) throw reader.error(`a zone cannot measure ${width} by ${length} metres`);
  const positions = reader.numbers(reader.count('collision triangles', 36) * 9, 'collision triangles');
  for (let cells = Math.ceil(width / CELL_METRES) * Math.ceil(length / CELL_METRES); cells > 0; cells--)
    skipCell(reader);
  const shapes = reader.list('shapes', 92, () => {
    reader.u32('type of shape');
    const shape = readShapeBlock(reader);
    reader.take(20, "shape's faction and event");
    return shape;
  });
  return { width, length, collision: { positions, indices: new Uint16Array() }, shapes };
});

/** Cells only index what the file holds anyway. */
function skipCell(reader: N3Reader): void {
  if (reader.i32('cell') === 0) return;
  reader.skip(reader.count("cell's shapes", 2) * 2);
  for (let subcell = 0; subcell < SUBCELLS; subcell++) reader.skip(reader.count("cell's triangles", 12) * 12);
}
