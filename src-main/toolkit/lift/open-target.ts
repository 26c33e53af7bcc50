import type { LiftRequest } from '../../../src-shared/api/lift.js';
import { messageOf } from '../../../src-shared/bytes/format-error.js';
import { DEMO } from '../../../src-shared/demo.js';
import { formatDiagnostics } from '../../../src-shared/diagnostics/diagnostic.js';
import { summarizeDiagnostics } from '../../../src-shared/games/source-diagnostics.js';
import { extensionOf } from '../../../src-shared/names.js';
import type { SourceRequest } from '../../../src-shared/requests.js';
import { resolveTyped } from '../../places.js';
import type { JobControl } from '../../workbench/batch.js';
import { openSession, type Session } from '../../workbench/session.js';
import { findIncompleteLayers, liftingOf, Refusal } from './sides.js';
import { findTargetInstallation, type TargetInstallation } from './target-installation.js';

export interface TargetRequest extends Pick<LiftRequest, 'into' | 'intoGame' | 'intoUser'> {
  /** Sources that were opened before, the newest first. */
  readonly recent?: readonly SourceRequest[];
}

/**
 * Opens the target on its own installation, with neither the source's module nor what was added to it.
 * @throws {Refusal} If its installation is unknown, or a part of its load order is missing or unreadable.
 */
export async function openTarget(source: Session, request: TargetRequest, control: JobControl): Promise<Session> {
  const { game, settings } = source;
  const sourceRequest = { ...createSourceRequest(source, request), game: game.id, codePage: source.request.codePage };
  let target: Session;
  try {
    target = await openSession(sourceRequest, { ...settings, ...control, previous: source });
  } catch (error) {
    throw new Refusal(messageOf(error), { cause: error });
  }

  const faults = formatDiagnostics(summarizeDiagnostics(findIncompleteLayers(target)));
  if (faults.length === 0) return target;
  const problem = 'the target is incomplete, so a lift could hide rows and files that it has';
  const advice = 'If its files are elsewhere, name its user directory with --into-user DIR';
  throw new Refusal(`${request.into}: ${problem}. ${faults.join('. ')}. ${advice}`);
}

function createSourceRequest(source: Session, request: TargetRequest): SourceRequest {
  const { into, recent = [] } = request;
  const { disk, game, mount } = source;
  const named = resolveNamedInstallation(source, request);
  const isNamed = (named.source ?? named.user) !== undefined;
  const listed = isNamed ? undefined : mount.modules.find(({ name }) => name.toLowerCase() === into.toLowerCase());
  const targetPath = listed?.path ?? resolveTyped(into);

  if (!disk.stat(targetPath)) {
    if (extensionOf(into) === liftingOf(source).archiveExtension) throw new Refusal(`${into}: there is no such file`);
    // It is a module's name, which the mount looks up.
    if (named.source === undefined && named.user !== undefined)
      return {
        source: source.request.source,
        ...findTargetInstallation(source, named.user, { named, recent }),
        module: into,
      };
    const isOnSource = named.source === undefined || named.source === source.request.source;
    const user = named.user ?? (isOnSource ? source.request.user : undefined);
    return { source: named.source ?? source.request.source, user, module: into };
  }

  const kind = game.recognise(disk, targetPath);
  if (kind !== 'module' && kind !== 'archive' && kind !== 'folder')
    throw new Refusal(`${into}: it is neither a module nor an archive`);
  const installation = findTargetInstallation(source, targetPath, { named, recent });
  if (installation.source === undefined) return { source: targetPath, user: installation.user };
  const layer = kind === 'module' ? { module: targetPath } : { added: [targetPath] };
  return { source: installation.source, user: installation.user, ...layer };
}

function resolveNamedInstallation({ disk, game }: Session, { intoGame, intoUser }: TargetRequest): TargetInstallation {
  const user = intoUser && resolveTyped(intoUser);
  if (user && !disk.stat(user)?.isFolder) throw new Refusal(`--into-user ${intoUser}: there is no such directory`);
  if (intoGame === undefined || intoGame === DEMO) return { source: intoGame, user };
  const source = resolveTyped(intoGame);
  const kind = disk.stat(source) && game.recognise(disk, source);
  // A directory of the game's extracted files may stand for it.
  if (kind !== 'installation' && kind !== 'folder')
    throw new Refusal(`--into-game ${intoGame}: it is not an installation of ${game.name}. Name the game's directory`);
  return { source, user };
}
