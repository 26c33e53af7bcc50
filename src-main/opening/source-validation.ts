import path from 'node:path';
import { createError } from '../../src-shared/diagnostics/diagnostic-error.js';
import { createWarning, formatDiagnostic, type Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import { isWithinDirectory } from '../../src-shared/games/content-walk.js';
import { isFolder, type Disk } from '../../src-shared/games/disk.js';
import type { Game, SourceKind } from '../../src-shared/games/game.js';
import { namesIn, type Layer } from '../../src-shared/games/layer.js';

const COMPRESSED_ARCHIVE_EXTENSION = /\.(zip|7z|rar|tar|tgz|tar\.(gz|bz2|xz|zst))$/i;
const DOCUMENT_EXTENSION = /\.(txt|ini|xml)$/;
/** Images and sounds, which any game may use and none claims. */
const SHARED_EXTENSION = /\.(tga|dds|png|jpg|bmp|wav)$/;
/** How many subdirectories are searched for a directory that the user may have meant. */
const MAX_CANDIDATE_COUNT = 100;

/** @throws {DiagnosticError} `compressed-archive` if `file` is a general-purpose archive, which no game mounts. */
export function rejectCompressedArchive(disk: Disk, file: string): void {
  const extension = COMPRESSED_ARCHIVE_EXTENSION.exec(file)?.[0].toLowerCase();
  if (extension === undefined || disk.stat(file)?.isFolder !== false) return;
  const message = `a ${extension} archive cannot be opened. Extract it first, then open the extracted folder or a file in it`;
  throw createError('compressed-archive', message, { resource: file });
}

/** The directories that are often meant when `directory` is chosen: those directly in it, then the two above it. */
export function listNearbyDirectories(disk: Disk, directory: string): string[] {
  const children = disk.list(directory).filter((entry) => entry.isFolder);
  const parent = path.dirname(directory);
  return [
    ...children.slice(0, MAX_CANDIDATE_COUNT).map(({ name }) => path.join(directory, name)),
    parent,
    path.dirname(parent),
  ];
}

/** Undefined if `directory` has something that `game` keeps in its user directory. */
export function validateUserDirectory(disk: Disk, game: Game, directory: string): Diagnostic | undefined {
  const { userDirectory } = game;
  if (!userDirectory || userDirectory.matches(disk, directory)) return undefined;
  const unwatchedDisk = disk.unwatched();
  const suggestion = listNearbyDirectories(unwatchedDisk, directory).find(
    (candidate) => isFolder(unwatchedDisk, candidate) && userDirectory.matches(unwatchedDisk, candidate),
  );
  const isEmpty = disk.list(directory).length === 0;
  const problem = `${isEmpty ? 'it is empty, so it' : 'it'} is not a user folder of ${game.name}`;
  const advice = `Choose the folder that has ${userDirectory.expectedContent}${suggestion ? `, such as ${suggestion}` : ''}`;
  return createWarning('invalid-user-directory', `${problem}. ${advice}`, {
    resource: directory,
    data: { isEmpty, suggestion },
  });
}

interface OpenedSource {
  readonly game: Game;
  readonly kind: SourceKind;
  readonly root: string;
  /** The user directory that the user named. */
  readonly user?: string;
  readonly layers: readonly Layer[];
}

/** What suggests that the user named the wrong directory. */
export function findSourceDiagnostics(disk: Disk, source: OpenedSource): { warnings: Diagnostic[]; notes: string[] } {
  const { game, kind, root, user } = source;
  const warnings: Diagnostic[] = [];
  const notes: string[] = [];
  const content = kind === 'folder' ? classifyContent(disk, source) : 'game-files';
  if (content !== 'game-files') {
    const advice = "Choose the folder that a game is installed in, or one that has a game's models or archives";
    const warning = createWarning('no-game-files', `no game was found here. ${advice}`, { resource: root });
    // A user directory shows that an installation was expected.
    if (content === 'documents' && user === undefined) notes.push(formatDiagnostic(warning));
    else warnings.push(warning);
  } else if (kind === 'folder' && user !== undefined) {
    notes.push(`${root} is not a game's installation, so the game's own files are not mounted`);
  }
  const userWarning = user === undefined ? undefined : validateUserDirectory(disk, game, user);
  // An empty user directory is how a script stops one from being guessed.
  if (userWarning?.data?.['isEmpty'] === true) notes.push(formatDiagnostic(userWarning));
  else if (userWarning) warnings.push(userWarning);
  return { warnings, notes };
}

/** `documents` are text files, which a game may load but any directory may have. */
function classifyContent(disk: Disk, { game, root, layers }: OpenedSource): 'game-files' | 'documents' | 'none' {
  const rootLayer = layers.find((layer) => layer.path === root);
  const otherLayers = layers.filter((layer) => !rootLayer || isWithinDirectory(layer.path, root));
  if (otherLayers.some((layer) => layer !== rootLayer && layer.count > 0)) return 'game-files';
  if (!rootLayer) return 'none';
  const unwatchedDisk = disk.unwatched();
  const names = namesIn(rootLayer);
  const isGameFile = (name: string, entry: number): boolean => {
    if (DOCUMENT_EXTENSION.test(name)) return false;
    if (SHARED_EXTENSION.test(name)) return true;
    const { file } = rootLayer.locate(entry);
    return game.owns(unwatchedDisk, file) || game.recognise(unwatchedDisk, file) !== undefined;
  };
  if (names.some(isGameFile)) return 'game-files';
  return names.some((name) => DOCUMENT_EXTENSION.test(name)) ? 'documents' : 'none';
}
