import { withoutExtension } from '../../../names.js';
import { MaterialList } from '../../../scene/material-list.js';
import type { Gloss, Material, SceneImage } from '../../../scene/scene.js';
import type { Resources } from '../../resources.js';
import { readKeywords, type Keywords } from '../formats/keywords.js';
import { restFactor, restVector, unlessNull, type MdlMesh, type MdlNode } from '../formats/mdl/model.js';
import { toResref } from '../formats/resource-types.js';
import type { Dyes } from '../palettes.js';
import { rankTextures } from '../texture-choice.js';
import { sheetSide } from './emitters.js';
import type { Findings } from '../../findings.js';
import { Textures } from './textures.js';
import { OMISSIONS } from './omissions.js';

/** Stands for the area's environment map. */
export const DEFAULT_ENVIRONMENT = 'default';
const STAND_IN_FOR_AREA = 'chrome1';
/** The game's own shaders, which an MTR may name to get the maps that are drawn here anyway. */
const STOCK_SHADER = /^fslitc?(_sm)?(_nm)?$/;
/** For what an MTR with maps leaves unsaid. */
const PLAIN_GLOSS = { specularity: 0.04, roughness: 0.55 };
const UNLIT = { diffuse: [0, 0, 0], ambient: [0, 0, 0], emissive: [1, 1, 1] } as const;

/** How the creature code dresses one model. */
export interface Finish {
  /** A texture resource that replaces that of every mesh. */
  readonly texture?: string;
  /** The row that names that texture, where the model's own name does not. */
  readonly textureAsker?: string;
  /** Whether a mesh takes the PLT of its bitmap's name over any other type. */
  readonly prefersPlt?: boolean;
  readonly dyes?: Dyes;
  /** The environment map from the tables. It is asked for only when a texture has alpha. */
  readonly environment?: () => string | undefined;
}

/** An MTR or a TXI. */
interface Settings extends Pick<Keywords, 'get'> {
  readonly resource: string;
}

/** The materials of one Scene, each made once. */
export class Materials {
  private readonly list = new MaterialList();
  readonly all = this.list.all;
  readonly textures: Textures;

  constructor(
    private readonly resources: Resources,
    private readonly findings: Findings,
  ) {
    this.textures = new Textures(resources, findings);
  }

  /** `model` is the resource that the mesh is in. */
  add(model: string, node: MdlNode, mesh: MdlMesh, finish: Finish): number {
    const { diffuse, ambient } = mesh;
    const mtr = this.mtrOf(model, mesh);
    const replacement = unlessNull(mtr?.get('texture0'));
    const bitmap = replacement ?? mesh.bitmap;
    const asker = finish.texture ? (finish.textureAsker ?? model) : replacement ? mtr!.resource : model;
    const wanted = this.resources.askedBy(asker).wantedAs('texture');
    const resource = finish.texture ?? (bitmap && this.findTexture(wanted, bitmap, finish.prefersPlt));
    const image = resource ? this.textures.add(resource, finish.dyes, wanted) : undefined;
    const txi = resource ? this.keywords(resource, `${withoutExtension(resource)}.txi`, 'texture settings') : undefined;
    const clamp = Number(txi?.get('clamp') ?? 0);
    const shader = unlessNull(mtr?.get('customshaderfs'));
    if (shader && !STOCK_SHADER.test(shader)) this.findings.omit(OMISSIONS.shader);
    if ((txi?.get('proceduretype') ?? 'cycle') !== 'cycle') this.findings.omit(OMISSIONS.ripple);

    const material: Material = {
      name: resource ? withoutExtension(resource) : (bitmap?.toLowerCase() ?? 'untextured'),
      image,
      ...(txi?.get('decal') === '1' ? UNLIT : { diffuse, ambient, emissive: restVector(node, 'selfillumcolor') }),
      opacity: Math.min(1, Math.max(0, restFactor(node, 'alpha'))),
      ...this.meaningOfAlpha(this.textures.images[image ?? -1], finish, txi, mtr),
      ...(mtr && this.mapsOf(mtr)),
      flipBook: txi && flipBookOf(txi),
      sampling: txi?.get('filter') === '0' ? 'nearest' : txi?.get('mipmap') === '0' ? 'no mipmaps' : undefined,
      doubleSided: mtr?.get('twosided') === '1',
      clampU: (clamp & 1) !== 0,
      clampV: (clamp & 2) !== 0,
      drawOrder: mesh.transparencyHint,
    };
    return this.list.add(material);
  }

  /** The image of a texture that is named without its type. */
  addImage(asker: string, name: string | undefined): number | undefined {
    const wanted = this.resources.askedBy(asker).wantedAs('texture');
    const resource = unlessNull(name) && this.findTexture(wanted, name!);
    return resource ? this.textures.add(resource, {}, wanted) : undefined;
  }

  private mapsOf(mtr: Settings): Pick<Material, 'normalImage' | 'glowImage' | 'gloss'> {
    const [normalImage, specularImage, roughnessImage, glowImage] = [1, 2, 3, 5].map((slot) =>
      this.addImage(mtr.resource, mtr.get(`texture${slot}`)),
    );
    const [specularity, roughness, metalness] = ['specularity', 'roughness', 'metallicness'].map((name) => {
      const value = Number(mtr.get(name));
      return value > 0 ? Math.min(1, value) : undefined;
    });
    const gloss: Gloss = {
      specularity: specularity ?? PLAIN_GLOSS.specularity,
      roughness: roughness ?? PLAIN_GLOSS.roughness,
      metalness: metalness ?? 0,
      specularImage,
      roughnessImage,
    };
    const isGlossy =
      (normalImage ?? specularImage ?? roughnessImage ?? specularity ?? roughness ?? metalness) !== undefined;
    return { normalImage, glowImage, gloss: isGlossy ? gloss : undefined };
  }

  /** Alpha is shine where there is an environment map, and opacity where there is none. */
  private meaningOfAlpha(
    image: SceneImage | undefined,
    finish: Finish,
    txi: Settings | undefined,
    mtr: Settings | undefined,
  ): Pick<Material, 'alphaMode' | 'environment'> {
    if (txi?.get('blending') === 'additive') return { alphaMode: 'add' };
    if (!image || image.alpha === 'opaque') return { alphaMode: 'opaque' };
    if (txi?.get('blending') === 'punchthrough') return { alphaMode: 'cutout' };
    if (mtr?.get('transparency') === '1') return { alphaMode: 'blend' };
    const ownMap = txi?.get('envmaptexture') ?? txi?.get('bumpyshinytexture');
    const map = unlessNull(ownMap ?? finish.environment?.());
    if (!map) return { alphaMode: image.alpha === 'cutout' ? 'cutout' : 'blend' };

    // No area is open, so the lack of a stand-in for its map is nobody's fault. A cube map's first face stands for it.
    const isDefault = map.toLowerCase() === DEFAULT_ENVIRONMENT;
    const names = isDefault ? [STAND_IN_FOR_AREA] : [map, `${map}0`];
    const wanted = (ownMap ? this.resources.askedBy(txi!.resource) : this.resources).wantedAs('environment map');
    const [found] = names.flatMap((name) => rankTextures(wanted, toResref(name)));
    if (!found && !isDefault && this.textures.hasAlpha(image, finish.dyes)) this.findings.miss(map, wanted);
    return { alphaMode: 'reflect', environment: found && this.textures.add(found.name, {}, wanted) };
  }

  private findTexture(wanted: Resources, bitmap: string, prefersPlt = false): string | undefined {
    const ranked = rankTextures(wanted, toResref(bitmap)).map(({ name }) => name);
    if (ranked.length === 0) this.findings.miss(bitmap, wanted);
    return (prefersPlt ? ranked.find((name) => name.endsWith('.plt')) : undefined) ?? ranked[0];
  }

  private mtrOf(model: string, { materialName, bitmap }: MdlMesh): Settings | undefined {
    const named = materialName ? this.keywords(model, `${toResref(materialName)}.mtr`, 'material') : undefined;
    // In compiled 1.69 models this field is a fourth texture slot, so its lack shows only when nothing else is named.
    if (materialName && !named && !bitmap) {
      const wanted = this.resources.askedBy(model).wantedAs('material');
      if (!wanted.has(`${toResref(materialName)}.mtr`)) this.findings.miss(materialName, wanted);
    }
    return named ?? (bitmap ? this.keywords(model, `${toResref(bitmap)}.mtr`, 'material') : undefined);
  }

  private keywords(asker: string, resource: string, role: string): Settings | undefined {
    const wanted = this.resources.askedBy(asker).wantedAs(role);
    const keywords = this.findings.attempt(() => wanted.load(resource, readKeywords));
    this.findings.report(...(keywords?.warnings ?? []));
    return keywords && { resource, get: (keyword) => keywords.get(keyword) };
  }
}

function flipBookOf(txi: Settings): Material['flipBook'] {
  if (txi.get('proceduretype') !== 'cycle') return undefined;
  const number = (keyword: string): number => Number(txi.get(keyword)) || 0;
  return { columns: sheetSide(number('numx')), rows: sheetSide(number('numy')), rate: Math.abs(number('fps')) };
}
