import { counted, someOf } from '../../../names.js';
import { finite } from '../../../numbers.js';
import type { Guide } from '../../../scene/scene.js';
import { checkMeshSize } from '../../../scene/size.js';
import { describeDamage } from '../../damage.js';
import type { Omission } from '../../findings.js';
import { addCollision } from '../collision/collision.js';
import { type BlockOf, blocksOf } from '../formats/nif/nif.js';
import { trianglesOf } from '../formats/nif/triangles.js';
import { BS } from '../formats/nif/versions.js';
import type { Build, Concealment, Model, Placed } from './build.js';
import { toSceneGeometry } from './geometry.js';
import { skinOf } from './skins.js';
import { toScenePlace, UNIT } from './space.js';

const ROLES: Record<Concealment, Guide['role']> = {
  spare: 'hidden',
  marker: 'hidden',
  shadow: 'shadow',
  collision: 'collision',
};

const LINES: Omission = (count) => counted(count, 'set of lines', 'sets of lines');
const ENDLESS_LIGHTS: Omission = (count) => `${counted(count, 'light')} without falloff`;
/** A light's reach ends where it is this many times weaker than it is given. */
const FADED = 20;
/** Blocks of these types hold nothing that could be shown, so it is no loss if we do not know one. */
const UNSEEN = /ExtraData|^NiPhysX/;

/** Adds the shapes, lights, cameras and collision of a model's objects. */
export function addContents(build: Build, model: Model): void {
  // Shapes may share their data, so a small file can ask for any size.
  for (const { block } of build.resources.isForNames ? [] : model.placed) {
    const data = block.kind === 'shape' ? trianglesOf(model.nif, block) : undefined;
    if (data) checkMeshSize((build.drawnSize += data.vertexCount + data.triangles.length), model.file);
  }
  for (const placed of model.placed) {
    const { block } = placed;
    if (block.kind === 'shape') addShape(build, model, placed, block);
    if (placed.concealment) continue;
    if (block.kind === 'light') addLight(build, model, placed, block);
    if (block.kind === 'camera') addCamera(build, model, placed, block);
    if (block.kind === 'lines') build.findings.omit(LINES);
  }
  addCollision(build, model);
  const { nif, file, nodeOf } = model;
  for (const shape of blocksOf(nif, 'shape')) {
    if (!nodeOf.has(shape.index)) build.hiddenTriangles += (trianglesOf(nif, shape)?.triangles.length ?? 0) / 3;
  }
  const unknown = blocksOf(nif, 'unread').filter(({ problem, type }) => type && !problem && !UNSEEN.test(type));
  if (unknown.length > 0) {
    const types = someOf([...new Set(unknown.map(({ type }) => type))]);
    build.findings.note('unknown-block-type', `skipped ${counted(unknown.length, 'block')} of unknown type: ${types}`, {
      resource: file,
    });
  }
  if (nif.header.bsVersion >= BS.fallout76) {
    build.findings.note('unread-materials', "Fallout 76's materials are not read, so it is shown without textures", {
      resource: file,
    });
  }
}

function addShape(build: Build, model: Model, placed: Placed, shape: BlockOf<'shape'>): void {
  const { node, concealment } = placed;
  const data = trianglesOf(model.nif, shape);
  if (!data?.triangles.length) return;
  const { isForNames } = build.resources;
  // The game loads the textures of what it may yet show.
  if (concealment === 'spare' || (isForNames && !concealment)) build.surfaces.request(model, placed);
  if (isForNames) return;

  const geometry = toSceneGeometry(data);
  const lost = (data.triangles.length - geometry.indices.length) / 3;
  if (lost > 0) {
    const which = `${counted(lost, 'triangle')} of block ${shape.index} (${shape.type})`;
    build.findings.report(describeDamage(`the vertices of ${which} are not there`, { resource: model.file }));
  }
  if (geometry.indices.length === 0) return;
  const skin = skinOf(build, model, shape, node, data);
  if (!skin) build.nodes[node] = { ...build.nodes[node]!, joint: true };
  if (concealment) return build.addGuide({ node, geometry, skin, role: ROLES[concealment] });
  const mesh = { node, skin, ...build.surfaces.dress(model, placed, data, geometry) };
  model.meshOf.set(placed, build.meshes.push(mesh) - 1);
}

function addLight(build: Build, model: Model, placed: Placed, light: BlockOf<'light'>): void {
  const [constant, linear, quadratic] = light.attenuation ?? [0, 0, 0];
  const reach = Math.min((FADED - constant) / linear, Math.sqrt((FADED - constant) / quadratic));
  if (!(reach > 0 && reach < Infinity)) return build.findings.omit(ENDLESS_LIGHTS);
  const { node, visibility } = placed;
  const [red, green, blue] = light.diffuse;
  const made = {
    node,
    isAmbient: false,
    colour: [finite(red), finite(green), finite(blue)] as const,
    radius: reach * UNIT,
    intensity: finite(light.dimmer),
    visibility,
  };
  model.lightOf.set(placed, build.lights.push(made) - 1);
}

/** A camera looks along its X. */
function addCamera(build: Build, { file }: Model, { node }: Placed, { top, bottom }: BlockOf<'camera'>): void {
  const fieldOfView = ((Math.atan(top) - Math.atan(bottom)) * 180) / Math.PI;
  if (!(fieldOfView > 1)) return;
  const { name } = build.nodes[node]!;
  const aim = { name: `${name} target`, kind: 'camera target', translation: toScenePlace([100, 0, 0]), joint: false };
  build.cameras.push({ name, node, target: build.addNode({ ...aim, resource: file, parent: node }), fieldOfView });
}
