import { decodeTextFile } from '../../../bytes/code-pages.js';
import { withoutExtension } from '../../../names.js';
import { pltOf } from '../assemble-model.js';
import { wordOf } from '../assembly/emitters.js';
import { PLACEHOLDER } from '../assembly/figure.js';
import { Findings } from '../../findings.js';
import { Materials } from '../assembly/materials.js';
import { modelDecoderFor } from '../assembly/outline.js';
import { Textures } from '../assembly/textures.js';
import { readKeywords } from '../formats/keywords.js';
import { unlessNull } from '../formats/mdl/model.js';
import type { Library } from '../library.js';
import { needEnvironment, needFile, needTexture, noteFile, noteTexture } from './naming.js';
import { ROLE } from './roles.js';

const WALKMESH_EXTENSIONS = ['wok', 'pwk', 'dwk'];
const MTR_SLOT_COUNT = 11;

/** What a model names itself. Unlike assembling it, this reads none of its supermodels. */
export function followModel(library: Library, resource: string): void {
  const { resources } = library;
  const model = resources.load(resource, modelDecoderFor(resources));
  if (!model) return;
  const name = withoutExtension(resource);
  const materials = new Materials(resources, new Findings());
  const texture = pltOf(library, name);
  needFile(resources, ROLE.supermodel, model.supermodel, 'mdl');
  for (const node of model.nodes) {
    const { mesh, kind } = node;
    if (mesh?.render) materials.add(resource, node, mesh, { texture });
    const referred = wordOf(node, 'refmodel');
    if (referred !== PLACEHOLDER) needFile(resources, 'model', referred, 'mdl');
    const chunk = unlessNull(wordOf(node, 'chunkname'));
    if (chunk) needFile(resources, 'model', chunk, 'mdl');
    else if (kind === 'emitter') needTexture(resources, 'texture', wordOf(node, 'texture'));
    for (const flare of [node.properties?.['texturenames'] ?? []].flat()) {
      noteTexture(resources, 'lens flare', String(flare));
    }
  }

  const drawn = new Set(materials.textures.images.map((image) => image.name));
  for (const { mesh } of model.nodes) {
    if (mesh?.bitmap && !drawn.has(mesh.bitmap.toLowerCase())) noteTexture(resources, ROLE.undrawn, mesh.bitmap);
  }
  for (const extension of WALKMESH_EXTENSIONS) noteFile(resources, 'walkmesh', name, extension);
  noteFile(resources, 'levels of detail', name, 'lod');
}

export function followMaterial({ resources }: Library, name: string): void {
  const mtr = resources.load(name, readKeywords);
  for (let slot = 0; slot < MTR_SLOT_COUNT; slot++) needTexture(resources, 'texture', mtr?.get(`texture${slot}`));
  for (const stage of ['vs', 'fs', 'gs']) noteFile(resources, 'shader', mtr?.get(`customshader${stage}`), 'shd');
}

export function followTexture({ resources }: Library, name: string): void {
  noteFile(resources, 'texture settings', withoutExtension(name), 'txi');
  // For a PLT, this asks for the palettes of its layers.
  new Textures(resources, new Findings()).add(name);
}

export function followTextureSettings({ resources }: Library, name: string): void {
  const txi = resources.load(name, readKeywords);
  needEnvironment(resources, txi?.get('envmaptexture') ?? txi?.get('bumpyshinytexture'));
  noteTexture(resources, 'bump map', txi?.get('bumpmaptexture'));
}

/** A LOD file has models' names and distances on alternate lines. */
export function followLevels({ resources }: Library, name: string): void {
  const words = resources.read(name, (bytes) => decodeTextFile(bytes).match(/\S+/g)) ?? [];
  for (const word of words) noteFile(resources, 'model', word, 'mdl');
}
