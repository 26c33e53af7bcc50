import path from 'node:path';
import type { Api } from '../../src-shared/api.js';
import type { LOOK_INPUTS, LookFormat } from '../../src-shared/api/looks.js';
import { FormatError } from '../../src-shared/bytes/format-error.js';
import type { SavedFiles, SaveFormat } from '../../src-shared/games/looks.js';
import { LOOK_ENDING, LOOK_FORMAT, writeLookFile } from '../../src-shared/look-file.js';
import { extensionOf, safeFileName } from '../../src-shared/names.js';
import { didYouMean, meantBy } from '../../src-shared/suggest.js';
import type { WritePlanOptions } from '../write-plan/options.js';
import { checkOutputStem, findAvailableNumber, numberStem } from '../write-plan/output-names.js';
import { commitOutputs } from '../write-plan/write-output.js';
import { WritePlan } from '../write-plan/write-plan.js';
import type { Assembled } from './assemble.js';
import type { Bench } from './bench.js';
import { describeLook, getLookWarnings } from './saved-looks.js';
import type { Session } from './session.js';

const OWN_FORMAT: SaveFormat = {
  id: LOOK_FORMAT,
  label: 'Look',
  hint: 'A small JSON file of your changes, to open here again or to give to any command.',
};

export function lookApi(bench: Bench): Pick<Api, keyof typeof LOOK_INPUTS> {
  return {
    openingOptions(target) {
      try {
        return bench.source().assembly(target).opening?.() ?? {};
      } catch {
        // The preview, which follows, reports why.
        return null;
      }
    },
    fits: (subject) => bench.source().assembly(subject).fits?.() ?? [],
    lookFormats: (subject) => listLookFormats(bench.source().assembly(subject)),
    saveLook({ subject, format, name, folder, onConflict }) {
      const source = bench.source();
      using plan = createLookPlan(source.session, folder, format, onConflict);
      const { files, warnings } = draftLook(source.session, source.assembly(subject), plan, format, name);
      const written = commitOutputs(plan, files);
      return 'confirmation' in written ? written : { ...written, warnings: [...warnings, ...written.warnings] };
    },
  };
}

export function createLookPlan(
  session: Session,
  directory: string,
  format: string,
  onConflict: WritePlanOptions['onConflict'],
): WritePlan {
  // The game does not load a look's own format.
  return new WritePlan(directory, {
    onConflict,
    sharesFiles: true,
    layers: format === LOOK_FORMAT ? [] : session.catalog.layers,
  });
}

function listLookFormats(assembly: Assembled): LookFormat[] {
  const lookFile = findLookFile(assembly);
  const ownFormat = { ...OWN_FORMAT, name: suggestLookName(assembly), directory: lookFile && path.dirname(lookFile) };
  const name = assembly.blueprints?.freeName(assembly.scene.name, () => false) ?? ownFormat.name;
  return [ownFormat, ...(assembly.blueprints?.formats ?? []).map((format) => ({ ...format, name }))];
}

/**
 * The files that saving would write, under the first name that is available in `plan`.
 * @param typedName Without one, the name is made from the subject's.
 */
export function draftLook(
  session: Session,
  assembly: Assembled,
  plan: WritePlan,
  format: string,
  typedName?: string,
): SavedFiles {
  const { base, options, blueprints } = assembly;
  // An opened look may be saved over itself, as the new file holds all that the old one did.
  const lookFile = findLookFile(assembly);
  plan.addInputs(assembly.files.flatMap(({ file }) => (file === lookFile ? [] : file)));
  if (format === LOOK_FORMAT) {
    const stem = typedName === undefined ? suggestLookName(assembly) : withoutLookEnding(typedName);
    checkOutputStem(stem);
    const ending =
      lookFile && stem === suggestLookName(assembly) ? path.basename(lookFile).slice(stem.length) : LOOK_ENDING;
    const getName = (number: number): string => numberStem(stem, number) + ending;
    const name = getName(findAvailableNumber(plan, (number) => [getName(number)]));
    const look = describeLook(session, base, options, plan.directory);
    return { files: [{ name, bytes: writeLookFile(look) }], warnings: getLookWarnings(look) };
  }
  if (!blueprints?.formats.some(({ id }) => id === format)) {
    const known = listLookFormats(assembly).map(({ id }) => id);
    throw new FormatError(
      assembly.name,
      `it cannot be saved as "${format}", only as ${known.join(', ')}${didYouMean(meantBy(format, known))}`,
    );
  }
  const triedNames = new Set<string>();
  let previousFiles: SavedFiles['files'] = [];
  const suggestName = (): string =>
    blueprints.freeName(typedName ?? assembly.scene.name, (name) => triedNames.has(name));
  for (let name = typedName ?? suggestName(); ; name = suggestName()) {
    const saved = blueprints.write(format, name);
    const files = saved.files.filter((file, index) => index === 0 || !plan.hasPlanned(file));
    // A copy of an existing item keeps its name whatever the look is called, so no further name would avoid it.
    const hasFixedName = (file: { name: string }): boolean => previousFiles.some((each) => each.name === file.name);
    if (files.every((file) => plan.isAvailable(file.name) || hasFixedName(file)))
      return { ...saved, files: files.map((file) => ({ ...file, isRequired: true })) };
    previousFiles = files;
    triedNames.add(name.toLowerCase());
  }
}

/** The path of the saved look that `assembly` was opened from, if it was. */
function findLookFile({ name, files }: Assembled): string | undefined {
  const copy = extensionOf(name) === LOOK_FORMAT ? files.find((each) => each.name === name) : undefined;
  return copy?.storage === 'folder' ? copy.file : undefined;
}

/** An opened look keeps the name that it has on disk, in its letter case. */
function suggestLookName(assembly: Assembled): string {
  const lookFile = findLookFile(assembly);
  return lookFile ? withoutLookEnding(path.basename(lookFile)) : safeFileName(assembly.scene.name);
}

function withoutLookEnding(name: string): string {
  return name.replace(/(\.look)?\.json$/i, '');
}
