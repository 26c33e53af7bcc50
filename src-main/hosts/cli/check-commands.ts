import type { Session } from '../../workbench/session.js';
import type { CheckFlags } from './check.js';
import { SUBJECTS_HELP, type DeclareCommand } from './flags.js';

export function addCheckCommands(command: DeclareCommand): void {
  command(
    'check',
    'Audit subjects, or the whole load order',
    async (session: Session, subjects: string[], flags: CheckFlags) =>
      (await import('./check.js')).check(session, subjects, flags),
  )
    .argument('[subject...]', `${SUBJECTS_HELP} (default: everything)`)
    .option('--layer <name>', 'only the findings of one archive or folder')
    .option('--baseline <file>', 'only the findings that this file does not hold')
    .option('--write-baseline <file>', 'accept the present findings, and write them to this file')
    .option('--report <file>', 'also write the findings to an .html, .csv or .json file')
    .option('--force', 'with --write-baseline or --report: replace the file')
    .option('--base', "count the faults of the game's own files like any others")
    .option('--all', 'print every finding, not only the first of each rule; --json always does');
}
