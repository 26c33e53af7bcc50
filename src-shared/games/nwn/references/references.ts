import { extensionOf, withoutExtension } from '../../../names.js';
import type { References } from '../../references.js';
import { Library, type Locale } from '../library.js';
import { rankTextures } from '../texture-choice.js';
import { followLevels, followMaterial, followModel, followTexture, followTextureSettings } from './models.js';
import { ObjectFollower } from './objects.js';
import { isLookedInto, passesOn } from './roles.js';
import { recordMissingRowReferences } from './row-references.js';
import { suspects, UNSUSPECTED } from './suspects.js';
import { followSoundSet, followTable } from './tables.js';
import { followTileset } from './tilesets.js';

const FOLLOWERS = new Map([
  ['mdl', followModel],
  ['mtr', followMaterial],
  ['txi', followTextureSettings],
  ['plt', followTexture],
  ['lod', followLevels],
  ['set', followTileset],
  ['2da', followTable],
  ['ssf', followSoundSet],
]);
/** They refer to nothing but their TXI. */
const PLAIN_TEXTURES = ['dds', 'tga'];
const OBJECT_TYPES = 'ifo are git dlg bic utc utp utd uti utm ute uts utt'.split(' ');

export function createReferences(locale: Locale): References {
  return {
    referrers: (resources) => [
      ...[...FOLLOWERS.keys(), ...OBJECT_TYPES].flatMap((type) => resources.list('', type)),
      ...resources
        .list('', 'txi')
        .flatMap((txi) => rankTextures(resources, withoutExtension(txi)).map(({ name }) => name)),
    ],
    follow(trail, name) {
      const type = extensionOf(name);
      const follow = PLAIN_TEXTURES.includes(type) ? followTexture : FOLLOWERS.get(type);
      if (follow) follow(new Library(trail.referred, locale), name);
      else if (OBJECT_TYPES.includes(type)) new ObjectFollower(trail, locale, name).follow();
      if (type === '2da') recordMissingRowReferences(new Library(trail.probed, locale), name);
    },
    tellsAll: (name) => ['mdl', 'uti'].includes(extensionOf(name)),
    isLookedInto,
    passesOn,
    tableOf: (name) => /^([\w-]+):\d+$/.exec(name)?.[1]?.concat('.2da'),
    suspects: (resources, hasUsers) => suspects(new Library(resources, locale), hasUsers),
    unsuspected: UNSUSPECTED,
  };
}
