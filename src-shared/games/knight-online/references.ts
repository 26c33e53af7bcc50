import { FormatError } from '../../bytes/format-error.js';
import { baseName, extensionOf, folderOf, withoutExtension } from '../../names.js';
import type { References } from '../references.js';
import type { Resources } from '../resources.js';
import { readZone } from './formats/zone.js';
import { resourceName } from './paths.js';
import { loadTable, NPC_LOOKS, PLAYER_LOOKS } from './tables.js';
import { TEXTURE_EXTENSIONS } from './view.js';

/** What only a model file or a row of a looks table names. */
const FIGURE_EXTENSIONS = ['n3joint', 'n3anim', 'n3fxplug'];
const REFERRER_EXTENSIONS = ['n3chr', 'n3cpart', 'n3cplug', 'n3shape'];
const MODEL_DIRECTORY = /(^|\/)(chr|item|object)\/$/;
/** The client's program, or a file that is not read (`.fxb`, `.uif`, terrain), names what is in these. */
const CLIENT_LOADED_DIRECTORY = /(^|\/)(data|zones|misc|chrselect|intro|fx|dtex|snd|(ui|symbol)(_[a-z]+)?)\//;
/** The client builds these file names from numbers. */
const CLIENT_LOADED_FILE = /^(cloak_|itemicon_|skillicon_)/;

/** Assembling a subject asks for all that it uses, so this only decides what `unused` can judge. */
export const REFERENCES: References = {
  referrers: () => [],
  follow() {},
  tellsAll: () => false,
  isLookedInto: (role) => role !== 'texture',
  passesOn: () => true,
  tableOf: () => undefined,
  suspects: createCandidateTest,
  unsuspected:
    'Only the textures, skeletons, clip lists and effect lists of characters, items and scenery are listed. The client loads tables, cloaks and the files of its interface, effects and terrain by itself.',
};

function createCandidateTest(resources: Resources): (name: string) => boolean {
  const directoriesWithModels = new Set(
    REFERRER_EXTENSIONS.flatMap((extension) => resources.list('', extension).map(folderOf)),
  );
  const tableStems = tryRead(() => listStemsInLooksTables(resources));
  const areZonesReadable = resources.list('', 'opd').every((zone) => tryRead(() => resources.load(zone, readZone)));
  return (name) => {
    const [directory, extension] = [folderOf(name), extensionOf(name)];
    const isModelDirectory =
      MODEL_DIRECTORY.test(directory) ||
      (directoriesWithModels.has(directory) && !CLIENT_LOADED_DIRECTORY.test(directory));
    if (!isModelDirectory || /(^|\/)fx\//.test(directory) || CLIENT_LOADED_FILE.test(baseName(name))) return false;
    if (FIGURE_EXTENSIONS.includes(extension)) return tableStems?.has(withoutExtension(baseName(name))) === false;
    return TEXTURE_EXTENSIONS.includes(extension) && (areZonesReadable || !/(^|\/)object\/$/.test(directory));
  };
}

/** Includes the cells of a row that has a character file, which assembling the row does not follow. */
function listStemsInLooksTables(resources: Resources): Set<string> {
  const rows = [NPC_LOOKS, PLAYER_LOOKS].flatMap((stem) => [...(loadTable(resources, stem)?.rows.values() ?? [])]);
  const paths = rows.flatMap((row) => row.filter((cell) => typeof cell === 'string'));
  return new Set(paths.map((path) => withoutExtension(baseName(resourceName(path)))));
}

/** Undefined for a file that cannot be read, which may then name anything. */
function tryRead<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof FormatError) return undefined;
    throw error;
  }
}
