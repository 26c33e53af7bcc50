import { app } from 'electron';

/** The command line, for a packaged app, whose fuses do not let it run as Node. */
export async function runCommandLine(args: readonly string[]): Promise<void> {
  // On Windows, Electron exits if an argument follows one with a colon, such as `appearance:6`, unless `--` came first.
  const words = args[0] === '--' ? args.slice(1) : args;
  app.dock?.hide();
  process.argv = [process.execPath, 'menagerie', ...(words.length > 0 ? words : ['--help'])];
  await (
    await import('../cli/cli.js')
  ).finished;
  // Unlike Node, Electron does not stop when it has nothing left to do.
  if ((await import('../cli/window-commands.js')).isServing()) return;
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
  app.exit(Number(process.exitCode ?? 0));
}
