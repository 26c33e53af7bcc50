import { FormatError } from '../../../bytes/format-error.js';
import { baseName, counted, stemOf } from '../../../names.js';
import type { Guide, Mesh, Scene } from '../../../scene/scene.js';
import type { ControlGroup, Options } from '../../controls.js';
import { describeDamage } from '../../damage.js';
import { Findings, type Omission } from '../../findings.js';
import type { Assembly } from '../../game.js';
import { createOptionError } from '../../option-error.js';
import type { Resources } from '../../resources.js';
import { describeUntestedReader } from '../caveats.js';
import { trianglesOf } from '../formats/compiled/meshes.js';
import type { Lod, Model, Section } from '../formats/model.js';
import { isModel, modelReaderFor } from '../formats/read-model.js';
import { clipOf, familyOf, playablesOf, type Opened, type Playable } from './clips.js';
import { Materials } from './materials.js';
import { solidsOf, storedTriangles, withoutSlivers } from './overlays.js';
import { plainNode, skeletonOf, type Skeleton } from './skeleton.js';
import { SlotChoices } from './slots.js';
import { geometryOf, skinOf } from './space.js';

const EXTERNAL_MESHES: Omission = (count) => `${counted(count, 'mesh', 'meshes')} in Mesh00p files`;

export function assemble(resources: Resources, file: string, options: Options): Assembly {
  if (!isModel(file)) throw new FormatError(file, 'it is not a Model00p, Model00a or LTA model');
  const model = resources.load(file, modelReaderFor(file));
  if (!model) throw new FormatError(file, 'there is no such resource');
  const findings = new Findings();
  for (const diagnostic of model.damage) findings.report(diagnostic);
  for (const _ of model.externalMeshes) findings.omit(EXTERNAL_MESHES);

  const level = levelOf(options);
  const skeleton = skeletonOf(model, file, findings);
  const choices = new SlotChoices(resources, file, model, options, findings);
  const materials = materialsOf(resources, { file, model }, choices, findings);
  const shapes = resources.isForNames ? undefined : shapesOf({ file, model }, level, skeleton, findings);
  const playables = playablesOf(familyOf(resources, { file, model }, findings));
  findings.report(...describeUntestedReader(model));
  const { meshes = [], guides = [], hiddenTriangles = 0 } = shapes ?? {};
  const scene: Scene = {
    name: stemOf(file),
    nodes: skeleton.nodes,
    markers: skeleton.markers,
    meshes,
    guides,
    materials: materials.all,
    images: materials.images,
    emitters: [],
    lights: [],
    rigged: true,
    isSkeleton: model.pieces.length === 0,
    hiddenTriangles,
    ...findings.summary(),
  };
  return {
    title: baseName(file),
    scene,
    animations: playables.map(({ name, duration, loops, resource }) => ({ name, duration, loops, resource })),
    idle: idleOf(playables, model)?.name,
    clip(name) {
      const playable = playables.find((each) => each.name === name);
      if (!playable) throw new FormatError(file, `it has no animation "${name}"`);
      return clipOf(playable, model, skeleton.first);
    },
    controls: () => [{ title: 'Materials', controls: choices.controls() }, detailOf(model, level)].filter(hasControls),
    moreChoices: (control) => choices.allChoices(control),
    remedies: () => [],
  };
}

const hasControls = ({ controls }: ControlGroup): boolean => controls.length > 0;

/** A weapon's one pose can lie far from its bind pose, and is no better to look at. */
function idleOf(playables: readonly Playable[], model: Model): Playable | undefined {
  const moving = playables.find(({ animation }) => animation.times.length > 2);
  return (
    playables.find(({ name }) => /idle/i.test(name)) ??
    (model.pieces.length === 0 ? (moving ?? playables[0]) : undefined)
  );
}

function levelOf({ lod = '' }: Options): number {
  if (Number(lod) >= 0) return Math.round(Number(lod));
  throw createOptionError('lod', `"${lod}" is not a number, zero or more`);
}

function detailOf({ pieces }: Model, level: number): ControlGroup {
  const most = pieces.reduce((last, { lods }) => Math.max(last, lods.length - 1), 0);
  const idle = most === 0 ? 'It has only one level of detail' : undefined;
  const value = String(Math.min(level, most));
  return {
    title: 'Detail',
    controls: [
      { kind: 'slider', id: 'lod', label: 'Detail level', value, least: 0, most: Math.max(1, most), step: 1, idle },
    ],
  };
}

/** One for each slot up to the last in use, so that a material's index is its slot. */
function materialsOf(
  resources: Resources,
  { file, model }: Opened,
  choices: SlotChoices,
  findings: Findings,
): Materials {
  const materials = new Materials(resources, findings);
  const lods = model.pieces.flatMap((piece) => piece.lods);
  for (let slot = 0; slot <= Math.max(-1, ...choices.slots.keys()); slot++) {
    const { name, role } = choices.materialOf(slot);
    const isTranslucent = lods.find((lod) => lod.slot === slot)?.isTranslucent ?? false;
    materials.add(slot, name, resources.askedBy(file).wantedAs(role), isTranslucent);
  }
  return materials;
}

/** Adds a node for each piece. One with fewer levels than `level` shows its coarsest. */
function shapesOf(
  { file, model }: Opened,
  level: number,
  { nodes, first }: Skeleton,
  findings: Findings,
): Pick<Scene, 'meshes' | 'guides' | 'hiddenTriangles'> {
  const meshes: Mesh[] = [];
  const guides: Guide[] = [];
  let hiddenTriangles = model.shadowTriangles;
  const decode = (section: Section): Pick<Mesh, 'geometry' | 'skin'>[] => {
    const surface = section.triangles > 0 ? findings.attempt(() => section.decode()) : undefined;
    const geometry = surface && findings.attempt(() => geometryOf(surface, file));
    if (!surface || !geometry) return [];
    const skin = skinOf(surface, model.nodes.length);
    const bones = skin.bones.map((bone) => (model.nodes.length > 0 ? bone + first : 0));
    return [{ geometry, skin: { ...skin, bones } }];
  };
  for (const { name, lods } of model.pieces) {
    const shown: Lod | undefined = lods[Math.min(level, lods.length - 1)];
    for (const lod of lods) if (lod !== shown) hiddenTriangles += trianglesOf(lod.sections);
    if (!shown) continue;
    const node = nodes.push({ ...plainNode(name, 'piece', file), joint: false, slot: name || 'piece' }) - 1;
    for (const shape of shown.sections.flatMap(decode)) meshes.push({ node, material: shown.slot, ...shape });
    for (const { geometry, skin } of shown.shadows.flatMap(decode)) {
      const solid = withoutSlivers(geometry);
      if (solid.indices.length > 0) guides.push({ node, role: 'shadow', geometry: solid, skin });
    }
  }
  for (const body of model.bodies) {
    hiddenTriangles += storedTriangles(body.shape);
    if (body.node >= model.nodes.length)
      findings.report(describeDamage('a physics body is on a node that does not exist', { resource: file }));
    else
      for (const geometry of findings.attempt(() => solidsOf(body, model)) ?? [])
        guides.push({ node: body.node + first, role: 'collision', geometry });
  }
  return { meshes, guides, hiddenTriangles };
}
