import { createWarning } from '../../../diagnostics/diagnostic.js';
import { baseName, extensionOf, withoutExtension } from '../../../names.js';
import type { LooseFile, Packing, PackingPlan, Refusal } from '../../packing.js';
import { MAX_RESREF_LENGTH, typeOfExtension } from '../formats/resource-types.js';
import { findContentProblem } from '../formats/two-da-validation.js';
import { writeErfTables, type ErfKind } from '../writers/erf-writer.js';

/** Anything else breaks a text model's or a table's reference to the file, or depends on the player's code page. */
const ODD_CHARACTER = /[^a-z0-9_-]/giu;

export const packing: Packing = {
  kinds: [
    { extension: 'hak', label: 'HAK' },
    { extension: 'erf', label: 'ERF, for importing into the toolset' },
    { extension: 'mod', label: 'Module' },
  ],
  // The game seeks with signed 32-bit offsets.
  largest: 2 ** 31 - 1,
  refusals,
  findContentProblem,
  plan,
};

/** An archive has no folders, and no letter case. */
function resourceName({ path }: LooseFile): string {
  return baseName(path).toLowerCase();
}

function refusals(files: readonly LooseFile[]): Refusal[] {
  const pathsByName = new Map<string, string[]>();
  for (const file of files) {
    const name = resourceName(file);
    if (!pathsByName.get(name)?.push(file.path)) pathsByName.set(name, [file.path]);
  }
  return files.flatMap((file) => {
    const rival = pathsByName.get(resourceName(file))!.find((path) => path !== file.path);
    const clash = rival ? [`the game ignores folders and letter case, so it has the same name as ${rival}`] : [];
    return [...problemsOf(baseName(file.path)), ...clash].map((problem) => ({ path: file.path, problem }));
  });
}

function problemsOf(name: string): string[] {
  const extension = extensionOf(name);
  const stem = withoutExtension(name);
  if (typeOfExtension(extension) === undefined) {
    if (extension === '') return ['it has no extension, so the game cannot tell its type'];
    const isUnconverted = extension === 'json' && typeOfExtension(extensionOf(stem)) !== undefined;
    return [`the game has no type .${extension}${isUnconverted ? `; convert it back to ${stem} first` : ''}`];
  }
  const odd = [...new Set(stem.match(ODD_CHARACTER))].map((character) =>
    character === ' ' ? 'a space' : JSON.stringify(character),
  );
  const problems = [];
  if (stem.length > MAX_RESREF_LENGTH) {
    problems.push(`its name has ${stem.length} characters before the extension, and the most is ${MAX_RESREF_LENGTH}`);
  }
  if (odd.length > 0) problems.push(`its name has ${odd.join(', ')}; use only a to z, digits, underscores and hyphens`);
  return problems;
}

function plan(extension: string, files: readonly LooseFile[]): PackingPlan {
  // By code unit, since the order of a locale differs between machines.
  const entries = files
    .map((file) => ({ file, name: resourceName(file), size: file.size }))
    .toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const lacksInfo = extension === 'mod' && !entries.some(({ name }) => name === 'module.ifo');
  return {
    pieces: [writeErfTables(extension.toUpperCase() as ErfKind, entries), ...entries.map(({ file }) => file)],
    warnings: lacksInfo
      ? [
          createWarning(
            'missing-module-info',
            'There is no module.ifo, so the game will not list this module. Add one, or pack an .erf',
          ),
        ]
      : [],
  };
}
