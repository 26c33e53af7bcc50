import { DEMO } from '../../src-shared/demo.js';
import { createDiagnostic, type Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import { loadGames } from '../../src-shared/games/games.js';
import type { SourceRequest } from '../../src-shared/requests.js';
import { NodeDisk } from '../catalog/node-disk.js';
import { nodeMachine } from '../catalog/node-machine.js';
import type { TableCache } from '../catalog/table-cache.js';
import { resolveTyped } from '../places.js';
import { createLayerHost } from './layer-host.js';
import { recognise } from '../workbench/recognise.js';
import { listNearbyDirectories, rejectCompressedArchive, validateUserDirectory } from './source-validation.js';

/**
 * What is wrong with the game directory and the user directory of `request`, without opening it. An `error` would stop
 * it from opening, and a `warning` would not.
 */
export async function checkInstallation(request: SourceRequest, tables: TableCache): Promise<Diagnostic[]> {
  if (request.source === DEMO) return [];
  const disk = new NodeDisk();
  const source = resolveTyped(request.source);
  const user = request.user ? resolveTyped(request.user) : undefined;
  if (!disk.stat(source)) return [createPathError(source, 'there is no such file or folder. Check the path')];
  rejectCompressedArchive(disk, source);
  if (user !== undefined && !disk.stat(user)?.isFolder) {
    const problem = disk.stat(user) ? 'the user folder is a file' : 'there is no such user folder';
    return [createPathError(user, `${problem}. Correct the path, or leave it empty`)];
  }

  const { game, kind } = await recognise(disk, source, request.game);
  const userWarnings = (user && validateUserDirectory(disk, game, user)) || [];
  if (kind !== 'installation') return [await createNoInstallationWarning(disk, source), userWarnings].flat();
  const mountRequest = { source, user, added: [], codePage: request.codePage };
  const { warnings } = game.mount(mountRequest, createLayerHost(disk, tables), nodeMachine);
  return [userWarnings, warnings.filter(({ code }) => code === 'missing-path')].flat();
}

function createPathError(path: string, message: string): Diagnostic {
  return createDiagnostic('error', 'missing-path', message, { resource: path, data: { path } });
}

async function createNoInstallationWarning(disk: NodeDisk, source: string): Promise<Diagnostic> {
  const games = await loadGames();
  const suggestion = listNearbyDirectories(disk, source).find((candidate) =>
    games.some((game) => game.recognise(disk, candidate) === 'installation'),
  );
  const advice = `Choose the folder that the game is installed in${suggestion ? `, such as ${suggestion}` : ''}`;
  return createDiagnostic('warning', 'no-installation', `no game was found here. ${advice}`, {
    resource: source,
    data: { suggestion },
  });
}
