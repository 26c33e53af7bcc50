import { getCodePageAdvice } from '../../../bytes/text-file.js';
import { createWarning } from '../../../diagnostics/diagnostic.js';
import { extensionOf, withoutExtension, baseName } from '../../../names.js';
import { findPath } from '../../disk.js';
import type { Title } from '../titles.js';
import { readLines } from './settings.js';
import { isPluginName, type Stack, type TopFile } from './stack.js';

export interface PluginSources {
  readonly title: Title;
  /** The game's folder. */
  readonly root?: string;
  /** The path of plugins.txt. Without one, every plugin counts as active. */
  readonly pluginList?: string;
  /** A mod manager keeps the order in its list, even for the games that go by date. */
  readonly isManaged?: boolean;
}

/** The names of the active plugins in lower case, the first loaded first. Their headers are not read. */
export function activePlugins(stack: Stack, files: ReadonlyMap<string, TopFile>, sources: PluginSources): string[] {
  const { title, root, pluginList, isManaged } = sources;
  if (title.pluginOrder === 'none') return [];
  const { disk } = stack;
  const present = [...files.keys()].filter(isPluginName);
  const clubList = title.pluginOrder === 'stars' ? findPath(disk, root, `${title.ini}.ccc`) : undefined;
  const club = clubList ? readLines(stack, clubList, stack.codePage).map(({ text }) => text) : [];
  const fixed = [...title.masters, ...club].map((name) => name.toLowerCase());

  const listed = pluginList === undefined ? undefined : readPluginList(stack, pluginList, title, files);
  // New Vegas also loads each plugin that has a .nam file.
  const named = title.id === 'new-vegas' ? present.filter((name) => files.has(`${withoutExtension(name)}.nam`)) : [];
  const active = [...new Set([...named, ...(listed ?? present)])].filter(
    (name) => isPluginName(name) && files.has(name),
  );

  const dateOf = (name: string): number => disk.stat(files.get(name)!.path)?.modified ?? 0;
  const dates = new Map(title.pluginOrder === 'dates' && !isManaged ? active.map((name) => [name, dateOf(name)]) : []);
  const rank = (name: string): number => (extensionOf(name) === 'esp' ? 1 : 0);
  const ordered = active.toSorted((a, b) => rank(a) - rank(b) || (dates.get(a) ?? 0) - (dates.get(b) ?? 0));
  return [...new Set([...fixed.filter((name) => files.has(name)), ...ordered])];
}

/** The names that `path` activates, in lower case. */
function readPluginList(stack: Stack, path: string, title: Title, files: ReadonlyMap<string, TopFile>): string[] {
  const lines = readLines(stack, path, stack.codePage).filter(
    ({ text }) => title.pluginOrder !== 'stars' || text.startsWith('*'),
  );
  return lines.map(({ text, line }) => {
    const name = text.replace(/^\*\s*/, '');
    // The games skip a plugin that is gone, but one in another encoding is there and would be left out in silence.
    const advice = files.has(name.toLowerCase()) ? '' : getCodePageAdvice(name);
    if (advice) {
      const message = `the plugin ${name} is active, but there is no such file${advice}`;
      stack.warnings.push(
        createWarning('missing-plugin', message, { resource: baseName(path), location: { line }, data: { name } }),
      );
    }
    return name.toLowerCase();
  });
}

/** The archives that these plugins bring, in their order. All names are in lower case. */
export function pluginArchives(title: Title, plugins: readonly string[], archives: readonly string[]): string[] {
  const { archiveEndings } = title;
  const stems = plugins.filter((name) => title.id !== 'oblivion' || name.endsWith('.esp')).map(withoutExtension);
  if (!archiveEndings) {
    // Of the plugins that an archive's name starts with, it goes with the longest.
    const longestFirst = stems.toSorted((a, b) => b.length - a.length);
    const owners = archives.map((name) => name.endsWith('.bsa') && longestFirst.find((stem) => name.startsWith(stem)));
    return stems.flatMap((stem) => archives.filter((_, index) => owners[index] === stem));
  }
  return stems.flatMap((stem) => [
    ...archiveEndings.map((ending) => stem + ending.toLowerCase()),
    // The publisher's own come in numbered parts, too.
    ...(title.masters.some((master) => master.toLowerCase() === `${stem}.esm`)
      ? archives.filter((name) => name.startsWith(`${stem} - `) && title.officialArchives.test(name))
      : []),
  ]);
}
