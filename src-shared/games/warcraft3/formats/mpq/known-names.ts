import { IMPORT_FOLDERS } from '../imports.js';
import type { RawName } from './cipher.js';

const words = (text: string): string[] => text.split(' ');
const joined = (starts: readonly string[], ends: readonly string[]): string[] =>
  starts.flatMap((start) => ends.map((end) => start + end));

export const OBJECT_DATA = words('w3u w3t w3a w3b w3d w3h w3q');
const RACES = words('Campaign Common Human Item Neutral NightElf Orc Undead');
const PLAYERS = Array.from({ length: 28 }, (_, player) => `${String(player).padStart(2, '0')}.blp`);

/** Names that the game or its editor asks for by themselves. */
export function fixedNames(): RawName[] {
  return [
    ...words('(listfile) (attributes) (signature) conversation.json FileAliases.json'),
    ...joined(['war3map.', 'scripts\\war3map.'], ['j', 'lua']),
    ...joined(['war3map.'], words('w3i w3e w3r w3c w3s w3o wtg wct wts wpm shd mmp doo imp wai')),
    ...joined(words('war3map. war3mapSkin. war3campaign. war3campaignSkin.'), OBJECT_DATA),
    ...joined(['war3campaign.'], words('w3f wts imp')),
    ...joined(['war3map', 'war3campaign'], words('Misc.txt Skin.txt Extra.txt')),
    ...joined(['war3mapMap.', 'war3mapPreview.', 'war3mapPath.'], words('blp tga dds b00')),
    'war3mapUnits.doo',
    ...joined(['Scripts\\'], words('common.j Blizzard.j common.ai')),
    // Optimisers turn a map's object data into the game's own tables.
    ...joined(joined(['Units\\'], RACES), joined(['', 'Unit', 'Ability', 'Upgrade'], ['Func.txt', 'Strings.txt'])),
    ...joined(['Units\\Unit'], words('Data.slk UI.slk Balance.slk Weapons.slk Abilities.slk Skin.txt')),
    ...joined(joined(['Units\\'], words('Ability AbilityBuff Item Upgrade Destructable')), ['Data.slk']),
    ...words('Doodads\\Doodads.slk UI\\war3skins.txt UI\\MiscData.txt Units\\MiscGame.txt Units\\MiscData.txt'),
    ...joined(['Splats\\'], words('SplatData.slk UberSplatData.slk SpawnData.slk LightningData.slk')),
    ...joined(['TerrainArt\\'], words('Terrain.slk CliffTypes.slk Water.slk Weather.slk')),
    ...joined(['ReplaceableTextures\\TeamColor\\TeamColor', 'ReplaceableTextures\\TeamGlow\\TeamGlow'], PLAYERS),
    ...Array.from('ABCDFGIJKLNOQVWXYZ', (tileset) => `${tileset}.mpq`),
  ];
}

const SIBLINGS: readonly [RegExp, readonly string[]][] = [
  [/^\.md[lx]$/i, words('.mdx .mdl _portrait.mdx')],
  [/^\.(blp|tga|dds|tif)$/i, words('.blp .dds .tga')],
  [/^$/, words('.mdx .mdl _portrait.mdx .blp .dds .tga')],
];

/** The names that a path in a map's data may stand for. */
export function spellingsOf(path: RawName): RawName[] {
  const [, stem = '', extension = ''] = /^(.*?)(\.\w{1,4})?$/s.exec(path) ?? [];
  const siblings = SIBLINGS.find(([pattern]) => pattern.test(extension))?.[1] ?? [];
  // The game derives the path of a greyed-out icon.
  const icon = /(?:^|\\)((?:PAS)?BTN[^\\]*)$/i.exec(stem)?.[1];
  const stems = icon ? [stem, `ReplaceableTextures\\CommandButtonsDisabled\\DIS${icon}`] : [stem];
  return joined(['', ...IMPORT_FOLDERS, '_hd.w3mod\\'], [path, ...joined(stems, siblings)]);
}
