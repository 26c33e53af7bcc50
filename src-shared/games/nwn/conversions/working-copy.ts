import { createWarning } from '../../../diagnostics/diagnostic.js';
import { hasAlpha, type RgbaImage } from '../../../image/image.js';
import { writeTga } from '../../../image/tga-writer.js';
import { extensionOf, UniqueNames, withoutExtension } from '../../../names.js';
import type { Scene } from '../../../scene/scene.js';
import type { WorkingFile } from '../../conversions.js';
import type { Copy, Resources } from '../../resources.js';
import { toRecoveredWarning } from '../../source-diagnostics.js';
import { readGameDds } from '../formats/texture.js';
import { toTextModel } from './text-model.js';

/** Text that belongs to a model or a texture. */
const COMPANIONS: ReadonlySet<string> = new Set(['txi', 'mtr', 'pwk', 'dwk']);

const toTga = (image: RgbaImage): Uint8Array => writeTga(image, hasAlpha(image));

export function workingCopy(resources: Resources, files: readonly Copy[], scene: Scene): WorkingFile[] {
  // Palettes are read too, but are no part of one subject's art.
  const textures = new Set(scene.images.map(({ resource }) => resource));
  const art = files.flatMap((copy): WorkingFile | WorkingFile[] => {
    const extension = extensionOf(copy.name);
    if (copy.unavailable) return [];
    try {
      if (extension === 'mdl') return toTextModel(resources, copy.name) ?? [];
      if (textures.has(copy.name)) return textureFiles(resources, copy, textures);
      return COMPANIONS.has(extension) ? asStored(resources, copy.name) : [];
    } catch (error) {
      return {
        ...asStored(resources, copy.name),
        warnings: [toRecoveredWarning(error, 'It is copied as it is stored')],
      };
    }
  });

  // One PLT may be worn in two sets of colours.
  const names = new UniqueNames();
  for (const { name, isAid } of art) if (isAid) names.claim(name);
  const baked = scene.images
    .filter(({ resource }) => extensionOf(resource) === 'plt')
    .map((image) => ({ name: names.claim(image.name, '.tga'), bytes: toTga(image), warnings: [], isAid: true }));
  return [...art, ...baked];
}

function asStored(resources: Resources, name: string): WorkingFile {
  return { name, bytes: resources.read(name, (bytes) => bytes)!, warnings: [] };
}

/** Among loose files DDS beats PLT, which beats TGA. Each texture's winner must stay the same picture. */
function textureFiles(resources: Resources, { name, storage }: Copy, textures: ReadonlySet<string>): WorkingFile[] {
  const stem = withoutExtension(name);
  const stored = asStored(resources, name);
  if (extensionOf(name) === 'plt' && textures.has(`${stem}.tga`)) {
    const warning = createWarning('outranked-texture', `It is set aside, since beside ${stem}.tga it would hide that`);
    return [{ ...stored, isAid: true, warnings: [warning] }];
  }
  if (extensionOf(name) !== 'dds') return [stored];

  // Modelling programs cannot read BioWare's DDS, and show the standard one upside down.
  const tga = { name: `${stem}.tga`, bytes: toTga(resources.read(name, readGameDds)!.level(0)), warnings: [] };
  const rival = storage === 'folder' ? `the loose ${name}` : textures.has(`${stem}.plt`) ? `${stem}.plt` : undefined;
  if (!rival) return [tga];
  const message = `It is set aside, since the game prefers ${rival} to a TGA. To change the texture, save it as ${name}`;
  return [stored, { ...tga, isAid: true, warnings: [createWarning('outranked-texture', message)] }];
}
