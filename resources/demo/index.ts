import { writeErf, type NamedBytes } from '../../src-shared/games/nwn/writers/erf-writer.js';
import { list, locstring, string, struct } from '../../src-shared/games/nwn/writers/gff-builder.js';
import { writeKey } from '../../src-shared/games/nwn/writers/key-writer.js';
import { writeTlk } from '../../src-shared/games/nwn/writers/tlk-writer.js';
import { appendages } from './creatures/appendages.js';
import { creatureFiles } from './creatures/creature.js';
import { drake } from './creatures/drake.js';
import { fox } from './creatures/fox.js';
import { owl, SNOWY, TAWNY } from './creatures/owl.js';
import { toadstool } from './creatures/toadstool.js';
import { tortoise } from './creatures/tortoise.js';
import { wispFiles } from './creatures/wisp.js';
import { spellFiles } from './effects/spells.js';
import { spriteFiles } from './effects/sprites.js';
import { humanFiles } from './human/files.js';
import { animalFile, blueprintFiles, characterFile, gffFile } from './install/blueprints.js';
import { HERALD, INNKEEPER, KNIGHT, MAGE, PLAYER, RANGER, WARDEN } from './install/cast.js';
import { chime } from './install/chime.js';
import { environmentMap, paletteFiles } from './install/palettes.js';
import { sceneryBlueprints } from './install/scenery.js';
import { APPEARANCE, extendedAppearances, tableFiles } from './install/tables.js';
import { CUSTOM_DIALOG, DIALOG } from './install/talk.js';
import { itemFiles, repaintedShield } from './items/files.js';
import { brazierFiles } from './props/brazier.js';
import { chestFiles } from './props/chest.js';
import { doorFiles } from './props/door.js';
import { fountainFiles } from './props/fountain.js';
import { textFile } from './toolkit/text-file.js';
import { tgaFile } from './toolkit/textures.js';

/** The demo installation, by path: the game below `game/`, and a user's folder below `user/`. */
export function buildDemo(): Map<string, Uint8Array> {
  const inFolder = (folder: string, files: readonly NamedBytes[]): [string, Uint8Array][] =>
    files.map(({ name, bytes }) => [`${folder}/${name}`, bytes]);
  return new Map([
    ...inFolder('game', baseGame()),
    ...inFolder('user/hak', haks()),
    ...inFolder('user/modules', modules()),
    ...inFolder('user/override', [repaintedShield(), about('the override folder, which beats only the base game')]),
    ...inFolder('user/localvault', [characterFile(PLAYER)]),
    ['user/tlk/showcase.tlk', writeTlk(CUSTOM_DIALOG)],
  ]);
}

/** Every kind of layer has a copy of this file, to show the load order at work. */
function about(origin: string): NamedBytes {
  return textFile(
    'about.txt',
    'The Menagerie demo',
    '',
    "A small installation in the formats of Neverwinter Nights. It holds none of that game's content.",
    '',
    'Several layers have a file of this name, and the game loads only the highest.',
    `This copy is from ${origin}.`,
  );
}

function baseGame(): NamedBytes[] {
  const art = [
    ...humanFiles(),
    ...itemFiles(),
    ...[drake(), fox(), owl(TAWNY), toadstool()].flatMap((creature) => creatureFiles(creature)),
    ...appendages().flatMap((appendage) => creatureFiles(appendage, 256, 256, tgaFile)),
    ...wispFiles(),
    ...brazierFiles(),
    ...chestFiles(),
    ...fountainFiles(),
    ...doorFiles(),
    ...spellFiles(),
    ...spriteFiles(),
    ...paletteFiles(),
    environmentMap(),
    textFile('ashlw_011.txi', '# The alpha channel marks where the gilding shines.', 'envmaptexture chrome1'),
  ];
  const isModel = ({ name }: NamedBytes): boolean => /\.(mdl|pwk|dwk)$/.test(name);
  const blueprints = [...[KNIGHT, MAGE, RANGER, INNKEEPER, HERALD].flatMap(blueprintFiles), ...sceneryBlueprints()];
  const { key, bifs } = writeKey([
    { path: 'data/tables.bif', files: tableFiles() },
    { path: 'data/blueprints.bif', files: blueprints },
    { path: 'data/models.bif', files: art.filter(isModel) },
    { path: 'data/textures.bif', files: art.filter((file) => !isModel(file)) },
    { path: 'data/misc.bif', files: [{ name: 'chime.wav', bytes: chime() }, about('the base game, the lowest layer')] },
  ]);
  return [
    { name: 'data/nwn_base.key', bytes: key },
    ...bifs,
    { name: 'lang/en/data/dialog.tlk', bytes: writeTlk(DIALOG) },
  ];
}

function haks(): NamedBytes[] {
  const [, snowyOwl] = creatureFiles(owl(SNOWY));
  const beasts = [
    extendedAppearances(),
    ...creatureFiles(tortoise(), 1024, 512),
    about('demo_beasts.hak, which adds a tortoise'),
  ];
  const winter = [snowyOwl, ...blueprintFiles(WARDEN), about('demo_winter.hak, which turns the owl white')];
  return [
    { name: 'demo_beasts.hak', bytes: writeErf('HAK', beasts) },
    { name: 'demo_winter.hak', bytes: writeErf('HAK', winter) },
  ];
}

const HAK_LIST_ENTRY = 8;

function moduleInfo(name: string, description: string, hakNames: readonly string[], talkTable = ''): NamedBytes {
  return gffFile('module.ifo', {
    Mod_Name: locstring(name),
    Mod_Description: locstring(description),
    Mod_MinGameVer: string('1.69'),
    Mod_CustomTlk: string(talkTable),
    Mod_HakList: list(hakNames.map((hak) => struct({ Mod_Hak: string(hak) }, HAK_LIST_ENTRY))),
    Mod_Area_list: list([]),
  });
}

function modules(): NamedBytes[] {
  const showcase = [
    moduleInfo('Showcase', 'Everything in the demo, with both HAKs.', ['demo_beasts', 'demo_winter'], 'showcase'),
    animalFile('old_mossback', 'Old Mossback', APPEARANCE.tortoise),
    about('showcase.mod, which ranks below its own HAKs'),
  ];
  const meadow = [
    moduleInfo('Quiet Meadow', 'No HAKs, so the owl is brown and there is no tortoise.', []),
    animalFile('bramble', 'Bramble', APPEARANCE.fox),
    about('meadow.mod, which has no HAKs to outrank it'),
  ];
  return [
    { name: 'showcase.mod', bytes: writeErf('MOD', showcase) },
    { name: 'meadow.mod', bytes: writeErf('MOD', meadow) },
  ];
}
