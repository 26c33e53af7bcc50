import { InvalidArgumentError } from 'commander';
import type { Session } from '../../workbench/session.js';
import { SUBJECTS_HELP, type DeclareCommand } from './flags.js';
import type { LiftFlags, MergeFlags } from './lift-reports.js';
import { collect } from './source.js';

export function addLiftCommands(command: DeclareCommand): void {
  command(
    'lift',
    'Move creatures into another load order, as one archive to put on top of it',
    async (session: Session, subjects: string[], flags: LiftFlags) =>
      (await import('./lift-reports.js')).runLift(session, subjects, flags),
  )
    .argument('<subject...>', SUBJECTS_HELP)
    .requiredOption('--into <module|archive>', "the target: a module's name or path, or an archive")
    .option('--into-game <dir>', "the target's installation (default: found from where the target lies)")
    .option('--into-user <dir>', "the target's user folder (default: the one that holds the target)")
    .option('--out <file>', 'the archive to write; needed unless --dry-run is given')
    .option('--dry-run', 'show the plan, and write nothing')
    .option('--force', 'replace the file if it exists');

  command(
    'merge',
    'Make one table from all its copies in the load order',
    async (session: Session, table: string, flags: MergeFlags) =>
      (await import('./lift-reports.js')).runMerge(session, table, flags),
  )
    .argument('<table>', "a table's name")
    .option('--out <file>', 'the table to write (default: only report)')
    .option(
      '--prefer <layer>',
      "settle conflicts with this layer's rows; repeatable, the first before the rest",
      collect,
    )
    .option('--take <row=layer>', "settle one conflict with this layer's row; repeatable", parseTake)
    .option('--force', 'replace the file if it exists');
}

function parseTake(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, row, layer] = /^(\d+)=(.+)$/.exec(text) ?? [];
  if (row === undefined || layer === undefined) throw new InvalidArgumentError('It must be of the form row=layer.');
  return { ...earlier, [row]: layer };
}
