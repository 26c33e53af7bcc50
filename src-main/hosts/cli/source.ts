import { InvalidArgumentError, type Command } from 'commander';
import { CODE_PAGES, toCodePage, type CodePage } from '../../../src-shared/bytes/code-pages.js';
import { messageOf } from '../../../src-shared/bytes/format-error.js';
import { formatDiagnostic } from '../../../src-shared/diagnostics/diagnostic.js';
import { GAME_IDS } from '../../../src-shared/games/games.js';
import { summarizeDiagnostics } from '../../../src-shared/games/source-diagnostics.js';
import type { SourceRequest } from '../../../src-shared/requests.js';
import { TableCache } from '../../catalog/table-cache.js';
import { findHome } from '../../places.js';
import { openSession, type Session } from '../../workbench/session.js';
import { CallError, endProgress, report, showProgress } from './terminal.js';

export const SOURCE_HELP = 'an installation, a folder, an archive, a file, or "demo"';

export interface SourceFlags {
  readonly user?: string;
  readonly module?: string;
  readonly server?: string;
  readonly add?: string[];
  readonly game?: string;
  readonly codePage?: CodePage;
  readonly variant?: string;
  readonly json?: boolean;
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function withSourceFlags(command: Command): Command {
  return command
    .optionsGroup('Options for the source:')
    .option('--user <dir>', "the game's user folder; guessed for an installation")
    .option('--nwsync, --server <name>', "mount a server's downloaded content; `servers` lists them")
    .option('--module <name|path>', 'the module or map to load, with its archives')
    .option('--variant <id>', 'which set of art to load, such as hd, or which profile of a mod manager')
    .option('--add <path>', 'mount a folder or archive above all else; repeatable, the last highest', collect)
    .option('--game <id>', `where the files leave doubt: ${GAME_IDS.join(', ')}`)
    .option('--code-page <number>', `of the game's text: ${CODE_PAGES.join(', ')}`, parseCodePage)
    .optionsGroup('Options:')
    .option('--json', 'print the result as JSON');
}

function requestOf(source: string, { user, module, server, add, game, codePage, variant }: SourceFlags): SourceRequest {
  return { source, user, module, server, added: add, game, codePage, variant };
}

/** Opens a source for one command, and says what was guessed and what is amiss. */
export async function withSession<Result>(
  source: string,
  flags: SourceFlags,
  run: (session: Session) => Result | Promise<Result>,
): Promise<Result> {
  const tables = new TableCache(findHome().cache);
  try {
    const session = await openSession(requestOf(source, flags), { tables, onProgress: showProgress }).catch(
      (error: unknown) => {
        throw new CallError(messageOf(error));
      },
    );
    endProgress();
    for (const note of session.mount.notes) report('note', note);
    for (const diagnostic of summarizeDiagnostics(session.warnings, Infinity)) {
      report(diagnostic.severity === 'note' ? 'note' : 'warning', formatDiagnostic(diagnostic));
    }
    return await run(session);
  } finally {
    tables.flush();
  }
}

function parseCodePage(text: string): CodePage {
  const codePage = toCodePage(Number(text.replace(/^cp/i, '')));
  if (!codePage) throw new InvalidArgumentError(`It must be one of ${CODE_PAGES.join(', ')}.`);
  return codePage;
}
