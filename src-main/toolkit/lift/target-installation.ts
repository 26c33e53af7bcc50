import path from 'node:path';
import { DEMO } from '../../../src-shared/demo.js';
import type { SourceRequest } from '../../../src-shared/requests.js';
import { NodeDisk } from '../../catalog/node-disk.js';
import { nodeMachine } from '../../catalog/node-machine.js';
import type { Session } from '../../workbench/session.js';
import { resolveRealPath } from '../../write-plan/existing-file.js';
import { liftingOf, Refusal } from './sides.js';

/** How many directories above a target an installation may be, as with `data/mod/x.mod`. */
const MAX_INSTALLATION_DEPTH = 3;
/** A user directory with more siblings than this is not beside its installation by design. */
const MAX_SIBLING_COUNT = 200;

const ADVICE = 'Name it with --into-game DIR, or in the dialog under Installation';

/** What a target is mounted on. Without `source`, it stands alone. */
export type TargetInstallation = Partial<Pick<SourceRequest, 'source' | 'user'>>;

export interface InstallationHints {
  /** The installation and the user directory that the user named. */
  readonly named: TargetInstallation;
  /** Sources that were opened before, the newest first. */
  readonly recent: readonly SourceRequest[];
}

function isWithin(file: string, directory: string | undefined): boolean {
  if (directory === undefined) return false;
  const relativePath = path.relative(resolveRealPath(directory), resolveRealPath(file));
  return relativePath.split(path.sep)[0] !== '..' && !path.isAbsolute(relativePath);
}

function isSameDirectory(first: string, second: string | undefined): boolean {
  return second !== undefined && resolveRealPath(first) === resolveRealPath(second);
}

/**
 * Finds the installation and the user directory of the module or archive at `targetPath`.
 * @throws {Refusal} If no installation, or more than one, may be the target's.
 */
export function findTargetInstallation(
  session: Session,
  targetPath: string,
  { named, recent }: InstallationHints,
): TargetInstallation {
  const { request, kind, game, mount, settings } = session;
  const { machine = nodeMachine } = settings;
  const disk = new NodeDisk();
  const isInstallation = (directory: string): boolean =>
    disk.stat(directory)?.isFolder === true && game.recognise(disk, directory) === 'installation';
  const selectInstallations = (directories: readonly string[]): string[] => [
    ...new Map(directories.filter(isInstallation).map((directory) => [resolveRealPath(directory), directory])).values(),
  ];

  const enclosing = Array.from({ length: MAX_INSTALLATION_DEPTH }, (_, depth) =>
    path.resolve(targetPath, '../'.repeat(depth + 1)),
  ).find(isInstallation);
  const found = liftingOf(session).findUserDirectory(disk, machine, targetPath);
  const isOnSource =
    named.user === undefined
      ? isWithin(targetPath, mount.userFolder) ||
        (targetPath !== mount.module?.path && mount.modules.some((module) => module.path === targetPath))
      : isSameDirectory(named.user, mount.userFolder);
  const isDemo = request.source === DEMO;
  const onSource = { source: request.source, user: named.user ?? request.user };
  // A plain directory stands for the game only where something else was put on it to lift from.
  const isSourceGame =
    kind === 'installation' || (kind === 'folder' && Boolean(request.module ?? request.added?.length));
  const user = named.user ?? found?.path;

  if (named.source !== undefined) {
    const isSourceNamed = named.source === request.source || isSameDirectory(named.source, session.root);
    return { source: named.source, user: isSourceNamed && !found?.isCertain ? onSource.user : user };
  }
  if (enclosing !== undefined) {
    const isSource = isSameDirectory(enclosing, session.root);
    return isSource && (isOnSource || !found) ? onSource : { source: enclosing, user };
  }
  // The demo takes any user directory, but is the installation of its own only.
  const isDemoContent = isDemo && isWithin(targetPath, path.dirname(session.root));
  if (isDemoContent || (isOnSource && isSourceGame && !isDemo)) return onSource;

  const selectOne = (candidates: readonly string[]): string | undefined => {
    const installations = selectInstallations(candidates);
    if (installations.length <= 1) return installations[0];
    throw new Refusal(
      `${targetPath}: it may belong to any of ${installations.length} installations: ${installations.slice(0, 5).join(', ')}. ${ADVICE}`,
    );
  };
  const recentSources = recent.filter(({ source }) => path.isAbsolute(source));
  const findInstalled = (): string[] => game.findInstallations(disk, machine).map((each) => each.path);
  const findKnown = (): string | undefined =>
    selectOne(findInstalled()) ??
    (isSourceGame && !isDemo ? undefined : selectOne(recentSources.map(({ source }) => source)));
  const hasOwnUserDirectory = named.user !== undefined || found?.isCertain === true;

  if (user !== undefined) {
    const paired = recentSources.find((each) => isSameDirectory(user, each.user) && isInstallation(each.source));
    const siblings = disk.list(path.dirname(user)).map(({ name }) => path.join(path.dirname(user), name));
    const source =
      paired?.source ??
      (found?.isDefault && user === found.path ? selectOne(findInstalled()) : undefined) ??
      (siblings.length <= MAX_SIBLING_COUNT ? selectOne(siblings) : undefined);
    if (source !== undefined) return { source, user };
  }
  if (!hasOwnUserDirectory && isSourceGame && !isDemo) return onSource;
  const source = findKnown();
  if (source !== undefined) return { source, user: hasOwnUserDirectory ? user : undefined };
  // Neither side has an installation, so neither has stock files that the other lacks.
  if (!hasOwnUserDirectory && !isSourceGame) return { user: request.user };
  throw new Refusal(`${targetPath}: its installation was not found, and the source's may have other files. ${ADVICE}`);
}
