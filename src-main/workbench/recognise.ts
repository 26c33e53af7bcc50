import { isFolder, type Disk } from '../../src-shared/games/disk.js';
import { SOURCE_KINDS, type Game, type SourceKind } from '../../src-shared/games/game.js';
import { GAME_IDS, GAME_LOADERS } from '../../src-shared/games/games.js';
import { walkFolders } from '../../src-shared/games/tree.js';
import { suggestOrList } from '../../src-shared/suggest.js';
import { rejectCompressedArchive } from '../opening/source-validation.js';

/** How many of a folder's files get a say in whose it is. */
const MOST_VOTES = 200;
const MOST_FOLDERS_ASKED = 300;

/** The game with the surest claim to a path. */
export async function recognise(disk: Disk, file: string, gameId?: string): Promise<{ game: Game; kind: SourceKind }> {
  if (gameId !== undefined && !GAME_LOADERS.has(gameId))
    throw new Error(`${gameId}: there is no such game id${suggestOrList(gameId, GAME_IDS)}`);
  const claims: { game: Game; kind?: SourceKind }[] = [];
  for (const id of gameId === undefined ? GAME_IDS : [gameId]) {
    const game = await GAME_LOADERS.get(id)!();
    const kind = game.recognise(disk, file);
    if (kind === 'installation') return { game, kind };
    claims.push({ game, kind });
  }
  for (const kind of SOURCE_KINDS) {
    const rivals = claims.flatMap((claim) => (claim.kind === kind ? claim.game : []));
    if (rivals[0]) return { game: rivals.length > 1 ? mainOwner(disk, file, rivals) : rivals[0], kind };
  }
  return { game: claims[0]!.game, kind: isFolder(disk, file) ? 'folder' : 'file' };
}

/** What a path is, and whether it is plainly not for the game that is open. */
export async function identify(
  disk: Disk,
  file: string,
  open: Game | undefined,
): Promise<{ kind: SourceKind; isForeign: boolean }> {
  rejectCompressedArchive(disk, file);
  const { game, kind } = await recognise(disk, file);
  const isDefault = game.id === GAME_IDS[0] && (kind === 'folder' || (kind === 'file' && !game.owns(disk, file)));
  return { kind, isForeign: game !== open && !isDefault };
}

/** The files nearest the top that any rival owns decide. A tie goes to the later game: the first claims the most. */
function mainOwner(disk: Disk, path: string, rivals: readonly Game[]): Game {
  const visits = isFolder(disk, path) ? walkFolders(disk.unwatched(), path) : [{ files: [path] }];
  let owners: Game[] = [];
  let folders = 0;
  for (const { files } of visits) {
    const step = Math.ceil(files.length / MOST_VOTES);
    owners = files
      .filter((_, index) => index % step === 0)
      .flatMap((name) => rivals.findLast((game) => game.owns(disk, disk.resolve(path, name))) ?? []);
    if (owners.length > 0 || ++folders === MOST_FOLDERS_ASKED) break;
  }
  const votesFor = (game: Game): number => owners.filter((owner) => owner === game).length;
  return rivals.reduce((best, game) => (votesFor(game) >= votesFor(best) ? game : best));
}
