import type { References } from '../references.js';
import { Kind } from './install/stack.js';
import { filesNamedBy, findNamed, isTextureName } from './named-files.js';
import { assetName, isMaterialFile } from './paths.js';

/** What the games load by a rule or from a plugin's records, which are not read. */
const SELF_LOADED =
  /^textures\/(menus\w*|interface|icons|faces|terrain|landscape\w*|lod\w*|sky|water|actors\/character\/(facegendata|facecustomization|character assets\/tintmasks))\//;

/** A material's textures, and those that a NIF names in slots that are not drawn. */
export const REFERENCES: References = {
  referrers: (resources) => ['bgsm', 'bgem'].flatMap((extension) => resources.list('', extension)),

  follow({ referred }, name) {
    for (const named of filesNamedBy(referred, name)) {
      const wanted = referred.askedBy(name).wantedAs(named.role);
      const found = findNamed(wanted, named, name);
      if (found) wanted.use(found);
      // What a model lacks is known from assembling it, since a material file overrules the model's own paths.
      else if (isMaterialFile(name)) wanted.miss(assetName(named.path, 'textures'));
    }
  },

  tellsAll: () => false,
  isLookedInto: (role) => role === 'material',
  passesOn: () => true,
  tableOf: () => undefined,

  suspects(resources) {
    // Without a model, these are replacements for a game that is not mounted, whose models may use any of them.
    const hasModels = resources.list('', 'nif').length > 0;
    return (name) =>
      hasModels &&
      (isTextureName(name) || isMaterialFile(name)) &&
      /^(textures|materials|meshes)\//.test(name) &&
      !SELF_LOADED.test(name) &&
      !resources.copies(name).some(({ kind }) => kind === Kind.game);
  },
  unsuspected:
    "Only mods' textures and materials are listed, without those that replace the game's and those of menus, faces, land and sky, and none if no model is mounted. A plugin may still use one: its records are not read.",
};
