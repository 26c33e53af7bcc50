import { ByteReader } from '../../bytes/byte-reader.js';
import { formatDiagnostics } from '../../diagnostics/diagnostic.js';
import { isAuthorsPath, someOf } from '../../names.js';
import type { CheckContext, Checks, Fault } from '../checks.js';
import type { Copy, Resources } from '../resources.js';
import { readHeader } from './formats/nif/header.js';
import { readNif } from './formats/nif/read.js';
import { BS, v, versionText, type Versions } from './formats/nif/versions.js';
import { readTexture } from './formats/texture.js';
import type { Holdings } from './holdings.js';
import { Kind } from './install/stack.js';
import { filesNamedBy, findNamed, isNifName, isTextureName } from './named-files.js';
import { assetName, isMaterialFile } from './paths.js';
import type { Title, TitleId } from './titles.js';

const RULES: Checks['rules'] = {
  'missing-material': {
    severity: 'error',
    title: 'Missing material',
    advice: "Add the BGSM or BGEM file to the load order, or correct the name of the model's shader property.",
  },
  'absolute-path': {
    severity: 'warning',
    title: "Path on its author's computer",
    advice: 'Make the path start at textures or materials.',
  },
  'wrong-game': {
    severity: 'error',
    title: 'Mesh made for another game',
    advice: "Convert it, or install the mod's edition for this game.",
  },
  'unconverted-mesh': {
    severity: 'warning',
    title: 'Skyrim LE mesh with triangle strips',
    advice: 'Convert it for Special Edition, which draws most older meshes but is reported to crash on strips.',
  },
};

const MAPS =
  'normal,glow,specular,gloss,bump,dark,detail,decal,palette,environment,environment mask,height,inner layer,face tint,subsurface,wrinkle';

const LACK_RULES: Checks['lackRules'] = {
  ...Object.fromEntries(MAPS.split(',').map((map) => [`${map} map`, 'missing-texture'])),
  'flip-book frame': 'missing-texture',
  material: 'missing-material',
};

const MORROWIND = v(4, 0, 0, 2);
const SHARED_BY_OBLIVION_AND_FALLOUT = v(20, 0, 0, 4);
const LAST_OF_OBLIVION = v(20, 0, 0, 5);

export function createChecks(holdings: Holdings): Checks {
  return {
    rules: RULES,
    lackRules: LACK_RULES,
    isBase: ({ kind }) => kind === Kind.game,
    hasGame: holdings.hasGame,
    // Opening says so, and a mod is often checked beside nothing but the game's program.
    ofWarning: ({ data }) => (data?.['isGameMissing'] ? [] : undefined),
    ofContent: (context, copy) => ofContent(holdings, context, copy),
  };
}

function ofContent(holdings: Holdings, { resources }: CheckContext, { name, kind }: Copy): Fault[] {
  if (isNifName(name)) return ofNif(holdings, resources, name);
  if (isMaterialFile(name)) return [...absolutePaths(resources, name), ...missingTextures(resources, name)];
  // The game's own textures come to many gigabytes.
  if (kind !== Kind.game && isTextureName(name)) resources.read(name, readTexture);
  return [];
}

function ofNif({ title, isOpenMw }: Holdings, resources: Resources, name: string): Fault[] {
  // OpenMW loads the later games' meshes too.
  const foreign = (versions: Versions): Fault[] => (title && !isOpenMw ? wrongGame(title, versions, name) : []);
  let nif;
  try {
    nif = resources.load(name, readNif)!;
  } catch (error) {
    const faults = foreign(resources.read(name, (bytes, source) => readHeader(new ByteReader(bytes, source)))!);
    if (faults.length === 0) throw error;
    return faults;
  }
  const faults = [...foreign(nif.header), ...absolutePaths(resources, name)];
  const isOlder = title?.id === 'skyrim-se' && nif.header.bsVersion === BS.skyrim;
  if (isOlder && nif.blocks.some(({ type }) => type === 'NiTriStrips')) {
    faults.push({ rule: 'unconverted-mesh', resource: name, message: `${name} is a Skyrim LE mesh with NiTriStrips` });
  }
  return [
    ...faults,
    ...formatDiagnostics(nif.damage).map((message) => ({ rule: 'damaged-file', resource: name, message })),
  ];
}

/** Whom a version was made for, and the games that ship meshes of it. */
function originOf({ version, bsVersion }: Versions): { maker: string; fits: readonly TitleId[] } {
  if (version <= MORROWIND) return { maker: 'Morrowind', fits: ['morrowind'] };
  if (version <= LAST_OF_OBLIVION) {
    const isShared = version === SHARED_BY_OBLIVION_AND_FALLOUT && bsVersion > 0;
    const fits: TitleId[] = isShared ? ['oblivion', 'fallout3', 'new-vegas'] : ['oblivion'];
    return { maker: bsVersion > 0 ? 'Oblivion' : 'Oblivion or another Gamebryo game', fits };
  }
  if (bsVersion === 0) return { maker: "another maker's Gamebryo game", fits: [] };
  if (bsVersion <= BS.fallout3) return { maker: 'Fallout 3 or New Vegas', fits: ['fallout3', 'new-vegas'] };
  if (bsVersion <= BS.skyrim) return { maker: 'Skyrim LE', fits: ['skyrim', 'skyrim-se'] };
  if (bsVersion <= BS.skyrimSe) return { maker: 'Skyrim Special Edition', fits: ['skyrim-se'] };
  if (bsVersion < BS.fallout76) return { maker: 'Fallout 4', fits: ['fallout4'] };
  return { maker: bsVersion === BS.fallout76 ? 'Fallout 76' : 'Starfield', fits: [] };
}

function wrongGame(title: Title, versions: Versions, name: string): Fault[] {
  const { maker, fits } = originOf(versions);
  if (fits.includes(title.id)) return [];
  const numbers = `version ${versionText(versions.version)}${versions.bsVersion ? `, BS ${versions.bsVersion}` : ''}`;
  return [
    {
      rule: 'wrong-game',
      resource: name,
      message: `${name} was made for ${maker} (${numbers}), not for ${title.name}`,
    },
  ];
}

function absolutePaths(resources: Resources, name: string): Fault[] {
  const cases = filesNamedBy(resources, name).flatMap(({ path }) => (isAuthorsPath(path) ? path : []));
  const message = `${name} has ${cases.length > 1 ? 'absolute paths' : 'an absolute path'}: ${someOf(cases, 3)}`;
  return cases.length > 0 ? [{ rule: 'absolute-path', resource: name, message, cases }] : [];
}

/** A material that no model uses may be swapped in by a plugin. */
function missingTextures(resources: Resources, material: string): Fault[] {
  const lacking = filesNamedBy(resources, material).filter((named) => !findNamed(resources, named, material));
  return lacking.map(({ path }) => {
    const resource = assetName(path, 'textures');
    const message = `The texture ${resource} is missing. ${material} names it`;
    return { rule: 'missing-texture', resource, culprit: material, message };
  });
}
