import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { DEMO } from '../../../src-shared/demo.js';
import { EXPORT_FORMATS, holdsAnimations } from '../../../src-shared/export/exported.js';
import { GAME_FORMATS } from '../../../src-shared/games/games.js';
import type { SourceRequest } from '../../../src-shared/requests.js';
import { PACKAGE_ROOT } from '../../places.js';
import type { Session } from '../../workbench/session.js';
import { cat, ls, which } from './browse-commands.js';
import { exportSubjects, extract, type ExportFlags } from './export-commands.js';
import {
  choiceFlag,
  parseList,
  parseNumber,
  parseWholeNumber,
  SUBJECTS_HELP,
  withOutputFlags,
  withSetFlag,
} from './flags.js';
import { addExplainCommands } from './explain-commands.js';
import { info } from './info-command.js';
import { addUsesCommands } from './uses-commands.js';
import { addCheckCommands } from './check-commands.js';
import { addLiftCommands } from './lift-commands.js';
import { addConvertCommands, addPackCommand } from './convert-commands.js';
import { addHashCommand } from './hash-command.js';
import { addHelp, whyNoCommand } from './help.js';
import { addLookCommands } from './look-commands.js';
import { addPictureCommands } from './picture-commands.js';
import { collect, SOURCE_HELP, withSession, withSourceFlags, type SourceFlags } from './source.js';
import { addStructureCommands } from './structure-commands.js';
import { CallError, writeStdout } from './terminal.js';
import type { ServeFlags } from './window-commands.js';

/** Each command leaves its exit status with `finish`. */
export function createProgram(finish: (status: number) => void): Command {
  const { version } = JSON.parse(readFileSync(path.join(PACKAGE_ROOT, 'package.json'), 'utf8')) as { version: string };
  const program = new Command('menagerie')
    .configureOutput({ writeOut: writeStdout })
    .version(version)
    .exitOverride()
    .enablePositionalOptions();

  /** Declares a command that takes a source and one more argument. Commander gives that and the flags no types. */
  function command(
    name: string,
    summary: string,
    run: (session: Session, argument: never, flags: never) => number | Promise<number>,
  ): Command {
    return withSourceFlags(program.command(name).description(summary).argument('<source>', SOURCE_HELP)).action(
      async (source: string, argument: unknown, _own: unknown, self: Command) => {
        const flags = self.optsWithGlobals<SourceFlags>();
        finish(await withSession(source, flags, (session) => run(session, argument as never, flags as never)));
      },
    );
  }

  withSourceFlags(program)
    .description(
      'Browse a game as it would load itself, preview its creatures and export them.\nWith no command, opens the window.',
    )
    .argument('[source]', SOURCE_HELP)
    .option('--allow <dir>', 'if the window is served: as for `serve`', collect)
    .allowExcessArguments()
    .action(async (source: string | undefined, flags: SourceFlags & ServeFlags) => {
      const isSource = source === undefined || source === DEMO || existsSync(source);
      if (!isSource || program.args.length > 1) throw new CallError(whyNoCommand(program, program.args, isSource));
      const { openWindow } = await import('./window-commands.js');
      finish(await openWindow(await checkedSource(source, flags), flags));
    });

  command('ls', "List the winning resources, or a table's rows", ls)
    .argument('[pattern]', "names with * and ?, or rows such as 'appearance:*'", '*')
    .option('--all', 'include shadowed copies');

  command('which', 'Show every copy of a resource, and why one wins', which).argument(
    '<name>',
    "a resource's name; without extension, a texture's",
  );

  command('cat', "Print a resource's bytes, or with --json its content", cat)
    .argument('<name>', "a resource's name or path")
    .option('--copy <number>', 'a shadowed copy, in the order of `which`; 0 is the winner', parseWholeNumber);

  withSetFlag(withOutputFlags(command('extract', 'Write resources, as they are stored or converted', extract)))
    .argument('<pattern...>', 'names, or patterns with * and ?')
    .option('--all', 'write shadowed copies too, numbered')
    .option('--with-dependencies', 'also write every file that they need, such as textures, each at its own path')
    .option(
      '--convert <format,…>',
      "png or tga for images, csv for tables, and the game's own, such as mdl (text) and json",
      parseList,
    );

  withSetFlag(command('info', 'Show what subjects are made of', info))
    .argument('<subject...>', SUBJECTS_HELP)
    .option('--options', 'list what --set can change');

  withSetFlag(
    withOutputFlags(
      command('export', "Export subjects as GLB, glTF, OBJ, STL or in a game's own format", exportSubjects),
    ),
  )
    .argument('<subject...>', SUBJECTS_HELP)
    .addOption(
      choiceFlag(
        '--format <format>',
        'the file format',
        [...EXPORT_FORMATS, ...GAME_FORMATS.map(({ id }) => id)],
        'glb',
      ),
    )
    .option('--name <name>', "the files' name, without extension, for one subject (default: the model's)")
    .option(
      '--animations <all|none|name,…>',
      'all but OBJ and STL: the animations to include (default: all)',
      parseAnimations,
    )
    .option('--animation <name>', 'OBJ and STL: pose it in this animation (default: the rest pose)')
    .option('--time <seconds>', 'OBJ and STL: how far into the animation', (text) =>
      parseNumber(text, 'zero or more', (value) => value >= 0),
    )
    .option('--height <mm>', 'STL: scale it to this height (default: life size)', (text) =>
      parseNumber(text, 'above zero', (value) => value > 0),
    )
    .option('--collision', 'also write its collision, as meshes named collision…; for STL, as a second file')
    .hook('preAction', (self) => checkExportFlags(self.opts<ExportFlags>()));

  addPictureCommands(command);
  addLookCommands(command);
  addStructureCommands(command);
  addExplainCommands(command);
  addUsesCommands(command);
  addCheckCommands(command);
  addLiftCommands(command);
  addConvertCommands(command);
  addPackCommand(program, finish);
  addHashCommand(program, finish);

  withSourceFlags(program.command('serve').description('Serve the window on loopback, and print its address'))
    .argument('[source]', SOURCE_HELP)
    .option('--port <number>', 'the port (default: any free one)', parseWholeNumber)
    .option('--allow <dir>', 'also let the page read and write in this directory; repeatable', collect)
    .action(async (source: string | undefined, flags: SourceFlags & ServeFlags) => {
      const { serve } = await import('./window-commands.js');
      finish(await serve(await checkedSource(source, flags), flags));
    });

  for (const each of program.commands) each.allowExcessArguments(false);
  addHelp(program);
  return program;
}

/** Opens it once here, so that a source that cannot be opened is a wrong call and not an error in a window. */
async function checkedSource(source: string | undefined, flags: SourceFlags): Promise<SourceRequest | undefined> {
  return source === undefined ? undefined : withSession(source, flags, (session) => session.request);
}

function checkExportFlags({ format, animations, animation, time, height }: ExportFlags): void {
  if (holdsAnimations(format) && (animation !== undefined || time !== undefined)) {
    throw new CallError(
      `--animation and --time pose an OBJ or STL. To choose a ${format} file's clips, use --animations`,
    );
  }
  if (!holdsAnimations(format) && animations !== undefined && animations.length > 0 && animations !== 'all') {
    throw new CallError(`An ${format} file holds no animations. To pose it, use --animation and --time`);
  }
  if (height !== undefined && format !== 'stl') throw new CallError('--height is for --format stl');
}

function parseAnimations(text: string): 'all' | string[] {
  if (text === 'all') return text;
  return text === 'none'
    ? []
    : text
        .split(',')
        .map((name) => name.trim())
        .filter(Boolean);
}
