import { counted } from '../../../names.js';
import type { Omission } from '../../findings.js';
import type { Build, Model } from '../assembly/build.js';
import { toSceneGeometry } from '../assembly/geometry.js';
import { blocksOf } from '../formats/nif/nif.js';
import { materialName } from './material-names.js';
import { Palette } from './palette.js';
import { ShapeWalker } from './shapes.js';
import { Surface } from './surface.js';

const HAVOK_SYSTEM: Omission = () => "collision in Havok's own format";
const OTHER_VOLUMES: Omission = () => 'collision volumes other than spheres, boxes and capsules';

/** Gives each of a model's objects a guide for each material of its collision. */
export function addCollision(build: Build, { file, nif, placed }: Model): void {
  const { findings } = build;
  if (blocksOf(nif, 'havok system').length > 0) findings.omit(HAVOK_SYSTEM);
  if (blocksOf(nif, 'collision volumes').some(({ others }) => others > 0)) findings.omit(OTHER_VOLUMES);
  if (build.resources.isForNames) return;

  const fault = (problem: string): void =>
    findings.warn('bad-collision', `${problem}. Build its collision again`, { resource: file });
  const walker = new ShapeWalker(nif, fault);
  const palette = new Palette();
  let dropped = 0;
  for (const { block, node } of placed) {
    const surfaces = new Map<number | undefined, Surface>();
    for (const { patch, matrix } of walker.walk(block.collision)) {
      const surface = surfaces.get(patch.material) ?? new Surface();
      surfaces.set(patch.material, surface);
      dropped += surface.add(patch, matrix);
    }
    for (const [material, { positions, indices, edges }] of surfaces) {
      const label = material === undefined ? undefined : materialName(material, nif.header.bsVersion);
      const geometry = toSceneGeometry({
        positions: Float32Array.from(positions),
        triangles: Uint32Array.from(indices),
        uvSets: [],
      });
      const colour = label === undefined ? undefined : palette.colourOf(label);
      build.addGuide({ role: 'collision', node, geometry, label, colour, edges: edges.toSets() });
    }
  }
  if (dropped > 0) fault(`its collision has ${counted(dropped, 'triangle')} with a corner that is missing or nowhere`);
}
