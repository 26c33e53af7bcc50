import { Box, ChevronRight, File, History, type LucideIcon } from 'lucide-react';
import { COMMAND_IDS, COMMANDS } from '../../src-shared/commands.js';
import { SAVED_LOOKS_LIST } from '../../src-shared/look-file.js';
import { select, selectionOf, useNavigation } from '../state/navigation.js';
import { usePreferences } from '../state/preferences.js';
import { openSource, useSource } from '../state/source.js';
import { openTool } from '../toolkit/tool.js';
import { toolsFor } from '../toolkit/tools-menu.js';
import { call } from '../workbench.js';
import { actionOf, shortcutOf } from './commands.js';

export interface Entry {
  readonly group: string;
  readonly icon: LucideIcon;
  readonly label: string;
  readonly detail?: string;
  readonly shortcut?: string;
  readonly run: () => unknown;
}

const MAX_ROWS_PER_LIST = 8;

/** All that can be done now, but for opening a resource. */
export function ownEntries(): Entry[] {
  const { session } = useSource.getState();
  const selection = selectionOf(useNavigation.getState());
  const commands = COMMAND_IDS.flatMap((id) => {
    const run = id !== 'palette' && actionOf(id);
    const label = id === 'showSubjects' && session ? `Show the ${session.wording.subjects.toLowerCase()}` : undefined;
    return run
      ? { group: 'Commands', icon: ChevronRight, label: label ?? COMMANDS[id].label, shortcut: shortcutOf(id), run }
      : [];
  });
  const tools = (session ? toolsFor(session) : []).map(({ icon, label, hint, View }) => {
    return { group: 'Tools', icon, label, detail: hint, run: () => openTool(View, selection ? [selection] : []) };
  });
  const recent = (usePreferences.getState().recent ?? [])
    .filter(({ request }) => request.source !== session?.request.source)
    .map(({ title, request }) => {
      return { group: 'Recent', icon: History, label: title, detail: request.source, run: () => openSource(request) };
    });
  return [...commands, ...tools, ...recent];
}

/** Every word must begin one of the entry's, so that a creature's name does not bring up commands by accident. */
export function matching(entries: readonly Entry[], text: string): Entry[] {
  const wordsOf = (phrase: string): string[] => phrase.toLowerCase().match(/[\p{L}\p{N}]+|\*/gu) ?? [];
  const wanted = wordsOf(text);
  const fits = (phrase: string): boolean =>
    wanted.every((start) => wordsOf(phrase).some((word) => word.startsWith(start)));
  return entries.filter(({ group, label, detail }) => fits(group === 'Recent' ? `${group} ${label} ${detail}` : label));
}

/** Subjects and resources by name. One whose name was typed whole comes first. */
export async function foundEntries(text: string): Promise<Entry[]> {
  const { session } = useSource.getState();
  if (!session || text === '') return [];
  const find = async (
    list: 'subjects' | 'resources',
    group: string,
    icon: LucideIcon,
    type?: string,
  ): Promise<Entry[]> => {
    const { rows } = await call('listRows', { query: { list, text, type }, offset: 0, limit: MAX_ROWS_PER_LIST });
    return rows.map(({ name, label, folder = '', detail }) => ({
      group,
      icon,
      ...(list === 'subjects' ? { label, detail } : { label: folder + label, detail }),
      run: () => select({ name }),
    }));
  };
  const [subjects, resources] = await Promise.all([
    session.hasOnlyFiles
      ? find('subjects', 'Saved looks', Box, SAVED_LOOKS_LIST)
      : find('subjects', session.wording.subjects, Box),
    find('resources', 'Resources', File),
  ]);
  const exact = resources.filter(({ label }) => label === text.toLowerCase());
  return exact.length > 0 ? [...new Set([...exact, ...resources]), ...subjects] : [...subjects, ...resources];
}
