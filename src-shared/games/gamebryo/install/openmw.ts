import type { DiagnosticCode } from '../../../diagnostics/codes.js';
import { createWarning } from '../../../diagnostics/diagnostic.js';
import { baseName, parentOf } from '../../../names.js';
import { findPath, isFolder, type Disk, type Machine } from '../../disk.js';
import { describeWritten } from '../../network-paths.js';
import { isOfficial, titleOf } from '../titles.js';
import { readLines } from './settings.js';
import { Kind, topFiles, type DataFolder, type Stack } from './stack.js';
import { findWritten } from './written-paths.js';

const CONFIG = 'openmw.cfg';
const MOST_CONFIGS = 32;
const FLATPAK = '.var/app/org.openmw.OpenMW';

interface Option {
  readonly key: string;
  readonly value: string;
  /** Of the file that it is in. */
  readonly folder: string;
  readonly file: string;
  readonly line: number;
}

/** Takes the file, under any name with `openmw` in it, or its folder. */
export function configAt(disk: Disk, path: string): string | undefined {
  if (isFolder(disk, path)) return findPath(disk, path, CONFIG);
  return /openmw.*\.cfg$/i.test(baseName(path)) ? path : undefined;
}

/** Where OpenMW may keep the user's settings, each with the folder for the user's data that goes with it. */
export function userPlaces(disk: Disk, machine: Machine): { config: string; data: string }[] {
  const { platform, home, environment } = machine;
  const at = (config: string, data: string): { config: string; data: string } => ({
    config: disk.resolve(home, `${config}/openmw`),
    data: disk.resolve(home, `${data}/openmw`),
  });
  if (platform === 'macos') return [at('Library/Preferences', 'Library/Application Support')];
  if (platform === 'linux') {
    const own = at(environment['XDG_CONFIG_HOME'] || '.config', environment['XDG_DATA_HOME'] || '.local/share');
    return [own, at(`${FLATPAK}/config`, `${FLATPAK}/data`)];
  }
  const folder = disk.resolve(machine.documents, 'My Games/OpenMW');
  return [{ config: folder, data: folder }];
}

/** The fallback archives, then each data folder, then data-local. Tells whether Morrowind itself is among them. */
export function stackOpenMw(stack: Stack, config: string, machine: Machine): boolean {
  const { disk } = stack;
  const places = userPlaces(disk, machine);
  const usual = places.find((place) => place.config === parentOf(config));
  const { config: userconfig, data: userdata } = usual ?? places[0]!;
  const tokens: Record<string, string> = { userconfig, userdata, local: parentOf(config), global: '/usr/share/games' };
  const find = ({ value, folder }: Pick<Option, 'value' | 'folder'>): string | undefined => {
    const written = unquote(value).replace(/^\?(\w+)\?/, (token, name: string) =>
      tokens[name] ? `${tokens[name]}/` : token,
    );
    return written ? findWritten(disk, folder, written) : undefined;
  };
  const options = readChain(stack, config, find);
  const all = (wanted: string): Option[] => options.filter(({ key }) => key === wanted);

  const paths = all('data').flatMap((option) => {
    const path = find(option);
    if (path && isFolder(disk, path)) return path;
    warnOfMissingDirectory(stack, option);
    return [];
  });
  // The engine's own file sets this, and is not among those that the user's leads to.
  const localOption = all('data-local').at(-1) ?? (usual && { value: '?userdata?data', folder: userdata });
  const local = localOption && find(localOption);
  const folders = [...new Set([...paths, ...(local ? [local] : [])].toReversed())]
    .toReversed()
    .map((path): DataFolder => ({ path, kind: path === local ? Kind.dataLocal : Kind.data }));

  const files = topFiles(disk, folders);
  for (const [name, [option]] of Map.groupBy(all('fallback-archive'), ({ value }) => value)) {
    const file = files.get(name.toLowerCase());
    if (file) stack.addArchive(file, isOfficial(titleOf('morrowind'), name) ? Kind.game : Kind.listed);
    else warnOfOption(stack, option!, 'missing-archive', `no data folder has the archive ${name}`);
  }
  for (const folder of folders) stack.addLoose({ ...folder, label: labelOf(folder.path) });
  if (folders.length === 0) stack.notes.push(`${baseName(config)} names no data folder that exists`);
  return files.has('morrowind.bsa') || files.has('morrowind.esm');
}

function warnOfMissingDirectory(stack: Stack, option: Option): void {
  const path = describeWritten(stack.disk, option.folder, unquote(option.value));
  warnOfOption(stack, option, 'missing-path', `there is no ${option.key} folder ${path}`);
}

function warnOfOption({ warnings }: Stack, { file, line }: Option, code: DiagnosticCode, problem: string): void {
  warnings.push(
    createWarning(code, `${problem}. Correct or remove the line`, { resource: baseName(file), location: { line } }),
  );
}

/** A file may name further folders with such a file. Each outranks it, and may drop what came before with `replace`. */
function readChain(stack: Stack, first: string, find: (option: Option) => string | undefined): Option[] {
  const files = new Set([first]);
  let options: Option[] = [];
  for (const file of files) {
    const own = readLines(stack, file, 'utf-8').flatMap(({ text, line }) => {
      const equals = text.indexOf('=');
      const key = text.slice(0, equals).trim().toLowerCase();
      return equals < 0 ? [] : { key, value: text.slice(equals + 1).trim(), folder: parentOf(file), file, line };
    });
    const replaced = new Set(own.flatMap(({ key, value }) => (key === 'replace' ? value : [])));
    options = [...options.filter(({ key }) => !replaced.has(key)), ...own];
    for (const option of own.filter(({ key }) => key === 'config')) {
      const directory = find(option);
      // The engine's own file names the user's directories by tokens, whether they exist or not.
      if (!directory && !unquote(option.value).startsWith('?')) warnOfMissingDirectory(stack, option);
      const next = findPath(stack.disk, directory, CONFIG);
      if (next && files.size < MOST_CONFIGS) files.add(next);
    }
  }
  return options;
}

/** Between quotes, an ampersand escapes what follows it. What comes after them is ignored. */
function unquote(value: string): string {
  const quoted = /^"((?:[^"&]|&.)*)/.exec(value)?.[1];
  return quoted === undefined ? value : quoted.replace(/&(.)/g, '$1');
}

/** Mods come with folders such as `00 Core` and `Data Files`, which say nothing alone. */
function labelOf(path: string): string {
  const name = baseName(path);
  return /^(\d+\b|data( files)?$)/i.test(name) ? `${baseName(parentOf(path))}/${name}` : name;
}
