import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import { layOut, type Atlas } from '../toolkit/atlas.js';
import { bakePlt, type Ink } from '../toolkit/ink.js';
import { add, ORIGIN, scale, subtract, type Vec3 } from '../toolkit/maths.js';
import { mdlFile } from '../toolkit/mdl.js';
import { buildMeshes } from '../toolkit/mesh.js';
import type { Weights } from '../toolkit/piece.js';
import { LIMB_FAMILIES, TRUNK_FAMILIES, type Family, type Outfit } from './anatomy.js';
import { cloak, robe } from './garments.js';
import { heads } from './heads.js';
import { HUMAN_CLIPS } from './motion.js';
import { plate } from './plate.js';
import { ranger } from './ranger.js';
import { fitToBody, jointOf, large, MAN, SKELETON, skeletonOf, WOMAN, type Body } from './skeleton.js';
import { numbered, ROBE, SLOTS, STYLE } from './slots.js';
import { traveller } from './traveller.js';

const SUPERMODEL = 'a_human';
const NORMAL_BODIES = [MAN, WOMAN];
const ALL_BODIES = [...NORMAL_BODIES, ...NORMAL_BODIES.map(large)];

const TEXTURE_SIZES: Partial<Record<Family, [width: number, height: number]>> = {
  chest: [512, 256],
  pelvis: [256, 256],
  belt: [256, 128],
};

export const pltFile = (name: string, atlas: Atlas<Ink>): NamedBytes => ({
  name: `${name}.plt`,
  bytes: bakePlt(atlas),
});

/** The skeletons and their animations, and every part, head, robe and cloak. */
export function humanFiles(): NamedBytes[] {
  return [
    mdlFile(SUPERMODEL, { rig: SKELETON, clips: HUMAN_CLIPS }),
    ...ALL_BODIES.map((body) =>
      mdlFile(body.prefix, { rig: skeletonOf(body), supermodel: SUPERMODEL, animationScale: body.height }),
    ),
    ...outfitFiles(traveller(), STYLE.traveller),
    ...outfitFiles(ranger(), STYLE.ranger),
    ...outfitFiles(plate(), STYLE.plate),
    ...NORMAL_BODIES.flatMap(headFiles),
    ...garmentFiles(),
  ];
}

function outfitFiles(outfit: Outfit, number: number): NamedBytes[] {
  return [
    ...TRUNK_FAMILIES.flatMap((family) => partFiles(outfit, family, number, true)),
    ...LIMB_FAMILIES.flatMap((family) => partFiles(outfit, family, number, false)),
  ];
}

/** Only the man's parts have textures: the game falls back to those for every other body. */
function partFiles(outfit: Outfit, family: Family, number: number, trunk: boolean): NamedBytes[] {
  const atlas = layOut(outfit[family], ...(TEXTURE_SIZES[family] ?? [128, 128]));
  const plt = bakePlt(atlas);
  return SLOTS.filter((slot) => slot[3] === family).flatMap(([part, node]) => {
    const texture = numbered(`${MAN.prefix}_${part}`, number);
    const origin = trunk ? ORIGIN : SKELETON.position(node);
    const models = (trunk ? ALL_BODIES : NORMAL_BODIES).map((body) => {
      const fit = (point: Vec3): Vec3 => subtract(fitToBody(body, node, add(origin, point)), jointOf(body, node));
      const meshes = buildMeshes(atlas, texture, { fit, mirrored: node.startsWith('l') });
      return mdlFile(numbered(`${body.prefix}_${part}`, number), { meshes });
    });
    return [...models, { name: `${texture}.plt`, bytes: plt }];
  });
}

function headFiles(body: Body): NamedBytes[] {
  return heads(body === WOMAN).flatMap((pieces, index) => {
    const name = numbered(`${body.prefix}_head`, index + 1);
    const atlas = layOut(pieces, 512, 256);
    return [mdlFile(name, { meshes: buildMeshes(atlas, name) }), pltFile(name, atlas)];
  });
}

function garmentFiles(): NamedBytes[] {
  const gown = layOut(robe(), 512);
  const cape = layOut(cloak(true), 512);
  const gownTexture = numbered(`${MAN.prefix}_robe`, ROBE);
  return [
    pltFile(gownTexture, gown),
    pltFile('cloak_001', cape),
    pltFile('cloak_002', layOut(cloak(false), 512)),
    ...ALL_BODIES.flatMap((body) => [
      garmentModel(numbered(`${body.prefix}_robe`, ROBE), body, gown, gownTexture),
      garmentModel(`${body.prefix}_cloak_001`, body, cape, 'cloak_001'),
    ]),
  ];
}

/** A garment has its own copy of the bones that it uses, and borrows the skeleton's animations. */
function garmentModel(name: string, body: Body, atlas: Atlas<Ink>, texture: string): NamedBytes {
  const fit = (point: Vec3, weights: Weights): Vec3 =>
    weights.reduce((sum, [bone, weight]) => add(sum, scale(fitToBody(body, bone, point), weight)), ORIGIN);
  const meshes = buildMeshes(atlas, texture, { rig: SKELETON, fit });
  const bones = meshes.flatMap(({ weights }) => weights.flat().map(([bone]) => bone));
  return mdlFile(name, { meshes, rig: skeletonOf(body, SKELETON.subset(bones)), supermodel: body.prefix });
}
