import { FormatError } from '../../../bytes/format-error.js';
import { baseName, counted, stemOf, withoutExtension } from '../../../names.js';
import { finite } from '../../../numbers.js';
import type { Emitter, Light } from '../../../scene/effects.js';
import { MaterialList } from '../../../scene/material-list.js';
import type { ClipSummary, Guide, Marker, Scene } from '../../../scene/scene.js';
import { boxOf, rodOf } from '../../../scene/solids.js';
import type { ControlGroup, Options } from '../../controls.js';
import { Findings, type Omission } from '../../findings.js';
import type { Assembly } from '../../game.js';
import { createOptionError } from '../../option-error.js';
import type { Resources } from '../../resources.js';
import { describeModel } from '../formats/mdx/diagnostics.js';
import { readModel } from '../formats/mdx/mdx.js';
import { nodesOf, type CollisionShape, type Model, type Sequence } from '../formats/mdx/model.js';
import { resourceName, rootsOf } from '../paths.js';
import type { Build } from './build.js';
import { fromModelEmitter, fromParticles, fromRibbon } from './emitters.js';
import { buildGeosets, geometryOf, isFullDetail } from './geosets.js';
import { Images } from './images.js';
import { Keyed } from './keyed.js';
import { loops, secondsOf } from './keys.js';
import { fromLight } from './lights.js';
import { addMaterial } from './materials.js';
import { Skeleton } from './skeleton.js';
import { toScenePlace, UNIT } from './space.js';
import { TEAM_COLOURS } from './team-colours.js';

/** From the best to open in. */
const IDLES = [/^stand\W*\d*$/i, /^portrait\W*\d*$/i, /^stand/i, /^birth/i, /^(?!nothing|decay|dissipate)/i];

const popcorn: Omission = (count) => counted(count, 'PopcornFX effect');
const attached: Omission = (count) => counted(count, 'attached model');

export function assembleModel(asking: Resources, resource: string, options: Options): Assembly {
  const model = asking.load(resource, readModel);
  if (!model) throw new FormatError(resource, 'there is no such resource');
  const player = playerOption(options);
  const findings = new Findings();
  findings.report(...describeModel(model, resource));

  const idle = IDLES.map((pattern) => model.sequences.find(({ name }) => pattern.test(name.trim()))).find(Boolean);
  const materials = new MaterialList();
  const build: Build = {
    resource,
    model,
    resources: asking.askedBy(resource),
    findings,
    images: new Images(findings, player, resource),
    keyed: new Keyed(model, idle),
    addMaterial: (material) => materials.add(material),
  };
  const skeleton = new Skeleton(model, resource);
  const { meshes, guides } = buildGeosets(build, skeleton);
  const effects = buildEffects(build, skeleton);
  const head = model.nodes.find(
    ({ name, kind }) => /(?<!over\W?)head/i.test(name) && (kind === 'bone' || kind === 'helper'),
  );
  const scene: Scene = {
    name: stemOf(resource),
    nodes: skeleton.nodes,
    meshes,
    materials: materials.all,
    images: build.images.all,
    ...effects,
    guides: [...guides, ...nodesOf(model.nodes, 'collision').map((shape) => guideOf(shape, model, skeleton))],
    markers: model.nodes.flatMap((node): Marker[] =>
      node.kind === 'attachment' || node.kind === 'event' ? [{ node: skeleton.indexOf(node), kind: node.kind }] : [],
    ),
    cameras: skeleton.cameras,
    homeCamera: skeleton.cameras.length > 0 && isPortrait(model) ? 0 : undefined,
    head: head && skeleton.indexOf(head),
    rigged: true,
    hiddenTriangles: guides.reduce((sum, { geometry }) => sum + geometry.indices.length / 3, 0),
    ...findings.summary(),
  };

  const animations = summarise(model.sequences, resource);
  return {
    title: baseName(resource),
    scene,
    animations,
    idle: idle && animations[model.sequences.indexOf(idle)]!.name,
    clip(name) {
      const index = animations.findIndex((each) => each.name === name);
      const [summary, sequence] = [animations[index], model.sequences[index]];
      if (!summary || !sequence) throw new Error(`${resource} has no animation "${name}"`);
      const clipEffects = {
        curves: build.keyed.curvesIn(sequence),
        bursts: build.keyed.burstsIn(sequence),
        morphs: [],
      };
      return { ...summary, tracks: skeleton.tracksIn(sequence, summary), effects: clipEffects };
    },
    controls: () => (build.images.hasTeamColour ? [teamControls(player)] : []),
    moreChoices: () => [],
    remedies: () => [],
  };
}

function isPortrait({ sequences }: Model): boolean {
  return sequences.length > 0 && sequences.every(({ name }) => /^(portrait|death)/i.test(name.trim()));
}

function playerOption({ team = '0' }: Options): number {
  if (/^\d+$/.test(team) && Number(team) < TEAM_COLOURS.length) return Number(team);
  throw createOptionError('team', `"${team}" is not a number from 0 to ${TEAM_COLOURS.length - 1}`);
}

function teamControls(player: number): ControlGroup {
  const control = { kind: 'colour', id: 'team', label: 'Team', value: String(player), swatches: TEAM_COLOURS } as const;
  return { title: 'Colours', controls: [control] };
}

/** The game picks among sequences of one name at random. Here each needs a name of its own. */
function summarise(sequences: readonly Sequence[], resource: string): ClipSummary[] {
  const taken = new Set<string>();
  return sequences.map((sequence) => {
    const own = sequence.name || 'Unnamed';
    let name = own;
    for (let number = 2; taken.has(name); number++) name = `${own} (${number})`;
    taken.add(name);
    return { name, duration: secondsOf(sequence), loops: loops(sequence), resource };
  });
}

function buildEffects(build: Build, skeleton: Skeleton): Pick<Scene, 'emitters' | 'lights'> {
  const { model, findings } = build;
  const emitters: Emitter[] = [];
  const lights: Light[] = [];
  for (const source of model.nodes) {
    const node = skeleton.indexOf(source);
    if (source.kind === 'particles') emitters.push(...fromParticles(build, source, node, emitters.length));
    else if (source.kind === 'ribbon') emitters.push(fromRibbon(build, source, node, emitters.length));
    else if (source.kind === 'light') lights.push(...fromLight(build, source, skeleton, lights.length));
    else if (source.kind === 'popcorn') findings.omit(popcorn);
    else if (source.kind === 'modelEmitter') {
      emitters.push(fromModelEmitter(build, source, node, emitters.length, chunkOf(build, source.path)));
    } else if (source.kind === 'attachment' && source.path && findModel(build, source.path)) findings.omit(attached);
  }
  return { emitters, lights };
}

/** The game's data says `.mdl` where it means `.mdx`. */
function findModel({ resource, resources, findings }: Build, path: string): string | undefined {
  const wanted = resources.wantedAs('model');
  const name = resourceName(path);
  const candidates = rootsOf(resource).flatMap((root) => [`${root}${withoutExtension(name)}.mdx`, root + name]);
  const found = name && candidates.find((each) => wanted.use(each));
  if (name && !found) findings.miss(name, wanted);
  return found || undefined;
}

/** A spawned model's solid parts, at rest. */
function chunkOf(build: Build, path: string): Emitter['chunk'] {
  const resource = findModel(build, path);
  const model = resource && build.findings.attempt(() => build.resources.load(resource, readModel));
  if (!resource || !model) return [];
  const own = { ...build, resource, model, resources: build.resources.askedBy(resource) };
  return model.geosets.filter(isFullDetail).flatMap((geoset) => {
    const material = model.materials[geoset.material];
    const geometry = geometryOf(geoset);
    return (material?.layers ?? []).map((_, layer) => ({
      geometry,
      material: addMaterial(own, { material: material!, layer }),
    }));
  });
}

/** In real files a box's corners count from its pivot, and a sphere's centre from the model's origin. */
function guideOf(source: CollisionShape, { pivots }: Model, skeleton: Skeleton): Guide {
  const { shape, points, radius, objectId } = source;
  const isAngular = shape === 'box' || shape === 'plane';
  const pivot = isAngular ? [] : pivots.subarray(objectId * 3, objectId * 3 + 3);
  const [from = [0, 0, 0], to = from] = points.map((point) =>
    toScenePlace(point.map((value, axis) => value - (pivot[axis] ?? 0))),
  );
  const geometry = isAngular
    ? boxOf(from, to)
    : rodOf(from, to, finite(radius) * UNIT, shape === 'sphere' ? 'round' : 'flat');
  return { node: skeleton.indexOf(source), geometry, role: 'collision' };
}
