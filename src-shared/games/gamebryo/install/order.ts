import { getCodePageAdvice } from '../../../bytes/text-file.js';
import { createWarning } from '../../../diagnostics/diagnostic.js';
import { counted, someOf } from '../../../names.js';
import { isOfficial, type Title } from '../titles.js';
import { activePlugins, pluginArchives, type PluginSources } from './plugins.js';
import { readGameIni } from './settings.js';
import { isArchiveName, Kind, topFiles, type DataFolder, type Stack } from './stack.js';

export interface GameSetup extends PluginSources {
  /** The lowest first. */
  readonly folders: readonly DataFolder[];
  /** Those that may hold INI files, the one that counts most last. */
  readonly iniFolders: readonly (string | undefined)[];
}

type Ini = ReadonlyMap<string, string>;

const MORROWIND_ARCHIVES = ['morrowind.bsa', 'tribunal.bsa', 'bloodmoon.bsa'];

/** The archives that the INI files list, then those of each active plugin, then the loose files. */
export function stackGame(stack: Stack, setup: GameSetup): void {
  const { title, folders, pluginList } = setup;
  const files = topFiles(stack.disk, folders);
  const archives = [...files.keys()].filter(isArchiveName);
  const ini = readGameIni(stack, title, setup.iniFolders);
  const { listed, hasLists } = listedArchives(title, ini, archives);
  const brought = pluginArchives(title, activePlugins(stack, files, setup), archives);
  const loaded = new Set([...listed, ...brought].map((name) => name.toLowerCase()));
  const idle = archives.filter((name) => !loaded.has(name));
  // With no settings at all, nothing says that an archive is off.
  const isGuess = pluginList === undefined && !hasLists;

  const listedNames = new Set(listed.map((name) => name.toLowerCase()));
  for (const name of [...loaded, ...(isGuess ? idle : [])]) {
    const file = files.get(name);
    const kind = listedNames.has(name) ? Kind.listed : loaded.has(name) ? Kind.plugin : Kind.archive;
    if (file) stack.addArchive(file, file.folder.kind === Kind.loose && isOfficial(title, name) ? Kind.game : kind);
  }
  for (const folder of folders) stack.addLoose(folder);

  // The games' own INI files list archives that some editions lack.
  const absent = listed.filter((name) => !files.has(name.toLowerCase()) && !isOfficial(title, name));
  for (const name of absent) {
    const message = `it is listed in the INI file, but there is no such archive. Restore it, or remove it from the list${getCodePageAdvice(name)}`;
    stack.warnings.push(createWarning('missing-archive', message, { resource: name }));
  }
  if (!hasLists) stack.notes.push(`No INI file lists ${title.name}'s archives, so its own were taken by their names`);
  if (pluginList === undefined && title.pluginOrder !== 'none') {
    stack.notes.push('No plugins.txt was found, so every plugin counts as active');
  }
  if (idle.length > 0) {
    const fate = isGuess ? 'Mounted all the same' : 'Not mounted';
    const names = someOf(idle.map((name) => files.get(name)!.name));
    stack.notes.push(`${fate}: ${counted(idle.length, 'archive')} that no INI file or active plugin loads (${names})`);
  }
  if (title.id === 'fallout4' && hasLists && !enablesLooseFiles(ini)) {
    stack.notes.push(
      'Loose files are shown as winning, but the game ignores them until its INI file has bInvalidateOlderFiles=1 and an empty sResourceDataDirsFinal',
    );
  }
}

/** Where a list is lacking, the game's own archives stand in for it. */
function listedArchives(title: Title, ini: Ini, archives: string[]): { listed: string[]; hasLists: boolean } {
  if (title.id === 'morrowind') {
    const numbered = [...ini].flatMap(([key, value]) => {
      const number = /^archives\.archive\s*(\d+)$/.exec(key)?.[1];
      return number === undefined ? [] : { number: Number(number), name: withoutRemark(value) };
    });
    const names = numbered.toSorted((a, b) => a.number - b.number).flatMap(({ name }) => name || []);
    const hasLists = ini.size > 0;
    return { listed: hasLists ? ['Morrowind.bsa', ...names] : MORROWIND_ARCHIVES, hasLists };
  }
  const lists = title.archiveKeys.map((key) => ini.get(`archive.${key.toLowerCase()}`));
  const names = lists.flatMap((list) => withoutRemark(list ?? '').split(',')).flatMap((name) => name.trim() || []);
  const known = new Set(names.map((name) => name.toLowerCase()));
  const own = lists.includes(undefined) ? archives.filter((name) => title.baseArchives.test(name)) : [];
  const isLate = (name: string): number => Number(name.includes(' - patch'));
  const unlisted = own.filter((name) => !known.has(name)).toSorted((a, b) => isLate(a) - isLate(b));
  return {
    listed: [...unlisted, ...names, ...(title.id === 'new-vegas' ? ['Update.bsa'] : [])],
    hasLists: lists.some((list) => list !== undefined),
  };
}

function withoutRemark(value: string): string {
  return value.split(';')[0]!.trim();
}

function enablesLooseFiles(ini: Ini): boolean {
  return ini.get('archive.binvalidateolderfiles')?.[0] === '1' && !ini.get('archive.sresourcedatadirsfinal');
}
