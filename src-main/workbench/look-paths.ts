import os from 'node:os';
import path from 'node:path';

// A look is shared with other people, so nothing in it may be an absolute path or the name of the home directory.

const ABSOLUTE_PATH = /^\s*([a-z]:[/\\]|[/\\])/i;

/**
 * The path of `file` as a look in `lookDirectory` stores it: relative, or starting with `~` where the relative path
 * would name the home directory. Undefined if `file` is on another Windows drive or share.
 */
export function toPortablePath(
  file: string,
  lookDirectory: string,
  homeDirectory = os.homedir(),
  paths: typeof path = path,
): string | undefined {
  const isInHome = (target: string): boolean => {
    const relativePath = paths.relative(homeDirectory, target);
    return !paths.isAbsolute(relativePath) && relativePath.split(paths.sep)[0] !== '..';
  };
  const portablePath =
    isInHome(file) && !isInHome(lookDirectory)
      ? `~/${paths.relative(homeDirectory, file)}`
      : paths.relative(lookDirectory, file);
  if (paths.isAbsolute(portablePath)) return undefined;
  const withSlashes = portablePath.replaceAll(paths.sep, '/');
  // A subdirectory that is named `~` must not be read as the home directory.
  return paths.relative(lookDirectory, file).split(paths.sep)[0] === '~' ? `./${withSlashes}` : withSlashes;
}

export function expandHomeDirectory(portablePath: string): string {
  return portablePath.startsWith('~/') ? path.join(os.homedir(), portablePath.slice(2)) : portablePath;
}

/** For a title or a layer's label, which may be made of directory names. */
export function maskUserName(label: string): string {
  const userName = path.basename(os.homedir()).toLowerCase();
  return label.replaceAll(/[^/]+/g, (segment) => (segment.toLowerCase() === userName ? '~' : segment));
}

/** Cuts each absolute path in a comma-separated option value to the resource name that it ends in, or its file name. */
export function stripAbsolutePaths(value: string, isResource: (name: string) => boolean): string {
  const stripPath = (item: string): string => {
    if (!ABSOLUTE_PATH.test(item)) return item;
    const segments = item.trim().split(/[/\\]+/);
    const suffixes = segments.map((_, index) => segments.slice(index).join('/')).slice(1);
    return suffixes.find((suffix) => isResource(suffix.toLowerCase())) ?? segments.at(-1)!;
  };
  return value.split(',').map(stripPath).join(',');
}
