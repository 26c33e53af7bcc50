import { CommanderError } from 'commander';
import { messageOf } from '../../../src-shared/bytes/format-error.js';
import { createProgram } from './program.js';
import { CallError, EXIT, handleStdoutError, report, setExitStatus } from './terminal.js';

process.stdout.on('error', handleStdoutError);
// There is nowhere to report this, and unhandled it would abort the command.
process.stderr.on('error', () => undefined);

async function main(): Promise<void> {
  try {
    await createProgram(setExitStatus).parseAsync(process.argv, { from: 'node' });
  } catch (error) {
    if (error instanceof CommanderError) setExitStatus(error.exitCode === 0 ? EXIT.done : EXIT.wrongCall);
    else {
      report('error', messageOf(error));
      setExitStatus(error instanceof CallError ? EXIT.wrongCall : EXIT.subjectFailed);
    }
  }
}

// Not awaited: the parts loaded on demand import from this module, and would wait for it for ever.
export const finished = main();
