import { splitLines, type CodePage } from '../../../bytes/code-pages.js';
import { readTextFile } from '../../../bytes/text-file.js';
import { extensionOf, parentOf, baseName } from '../../../names.js';
import { findPath, type Disk } from '../../disk.js';
import { describeWritten, resolveWritten } from '../../network-paths.js';

export const CONFIG_EXTENSION = 'archcfg';

/** The list of archives and folders that lies beside a game's program. */
export function configIn(disk: Disk, folder: string): string | undefined {
  const configs = disk.list(folder).filter((entry) => !entry.isFolder && extensionOf(entry.name) === CONFIG_EXTENSION);
  const config = configs.find(({ name }) => name.toLowerCase() === 'default.archcfg') ?? configs[0];
  return config && disk.resolve(folder, config.name);
}

export interface ConfigEntry {
  /** The path as it is written. */
  readonly line: string;
  readonly lineNumber: number;
  readonly path?: string;
}

/** Each line with what it names, if that exists. Later lines override earlier ones. */
export function readConfig(disk: Disk, config: string, codePage: CodePage): ConfigEntry[] {
  return splitLines(readTextFile(disk.read(config), baseName(config), codePage), baseName(config))
    .map((line, index) => ({ line: line.trim().replace(/^"(.*)"$/, '$1'), lineNumber: index + 1 }))
    .filter(({ line }) => line !== '' && !/^(;|#|\/\/)/.test(line))
    .map(({ line, lineNumber }) => ({
      lineNumber,
      line: describeWritten(disk, parentOf(config), line).replace(/(?<!^)\\+/g, '\\'),
      path: follow(disk, parentOf(config), line) ?? follow(disk, parentOf(config), `${line}.Arch00`),
    }));
}

/** An expansion reaches the archives of its game with `..`. */
function follow(disk: Disk, folder: string, path: string): string | undefined {
  const exact = /^([a-z]:|\/|\\\\)/i.test(path) && resolveWritten(disk, folder, path);
  if (exact && disk.stat(exact)) return exact;
  return path
    .split(/[/\\]/)
    .filter((part) => part !== '' && part !== '.')
    .reduce<string | undefined>(
      (at, part) => at && (part === '..' ? disk.resolve(at, part) : findPath(disk, at, part)),
      folder,
    );
}

export function titleOf(disk: Disk, folder: string): string | undefined {
  const titles = {
    FEARXP2: 'F.E.A.R. Perseus Mandate',
    FEARXP: 'F.E.A.R. Extraction Point',
    FEAR: 'F.E.A.R.',
    FEARMP: 'F.E.A.R. Combat',
    Condemned: 'Condemned: Criminal Origins',
  };
  return Object.entries(titles).find(([program]) => findPath(disk, folder, `${program}.exe`))?.[1];
}
