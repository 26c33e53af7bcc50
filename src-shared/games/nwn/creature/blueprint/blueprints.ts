import { FormatError } from '../../../../bytes/format-error.js';
import { createWarning } from '../../../../diagnostics/diagnostic.js';
import type { Blueprints, SavedFiles, SaveFormat } from '../../../looks.js';
import { textField, type Gff } from '../../formats/gff.js';
import { MAX_RESREF_LENGTH } from '../../formats/resource-types.js';
import { writeErf } from '../../writers/erf-writer.js';
import { resref, struct } from '../../writers/gff-builder.js';
import { writeGff } from '../../writers/gff-writer.js';
import type { Outfit } from '../outfit.js';
import { retirePlayer } from './character.js';
import { Draft } from './draft.js';
import { Equipment } from './equipment.js';
import { ItemFiles } from './item-files.js';
import { Tailor } from './tailor.js';
import { creatureTemplate, LATER_CREATURE_FIELDS } from './templates.js';

const FORMATS: readonly SaveFormat[] = [
  { id: 'utc', label: 'UTC', hint: 'A creature blueprint, with a UTI beside it for each item that is new or changed.' },
  { id: 'erf', label: 'ERF', hint: 'The creature blueprint and its new items in one file, for the toolset to import.' },
];

/** `origin` is the blueprint or character that the outfit began as, if there is one. */
export function blueprintsOf(outfit: Outfit, origin: Gff | undefined): Blueprints {
  return {
    formats: FORMATS,
    freeName(wanted, isTaken) {
      const stem = wanted.toLowerCase().replace(/[^a-z0-9_]+/g, '_') || 'creature';
      for (let number = 1; ; number++) {
        const end = number > 1 ? `_${number}` : '';
        const name = stem.slice(0, MAX_RESREF_LENGTH - end.length) + end;
        if (!isTaken(name) && !outfit.library.resources.has(`${name}.utc`)) return name;
      }
    },
    write(format, asked) {
      const name = checkedName(asked);
      const { files, warnings } = writeCreature(outfit, origin, name);
      return { files: format === 'erf' ? [{ name: `${name}.erf`, bytes: writeErf('ERF', files) }] : files, warnings };
    },
  };
}

function checkedName(name: string): string {
  if (/^\w+$/.test(name) && name.length <= MAX_RESREF_LENGTH) return name.toLowerCase();
  const rule = `a blueprint's name has 1 to ${MAX_RESREF_LENGTH} characters, each a letter from A to Z, a digit or _`;
  throw new FormatError(`"${name}"`, rule);
}

function writeCreature(outfit: Outfit, origin: Gff | undefined, name: string): SavedFiles {
  const { library } = outfit;
  const root = new Draft(origin?.root ?? struct({}));
  if (origin?.kind === 'BIC') retirePlayer(root);
  root.set('TemplateResRef', resref(name));
  root.complete(creatureTemplate(library, name, outfit.appearanceRow, Boolean(textField(root, 'Portrait'))));
  if (origin?.kind !== 'UTC') root.complete(LATER_CREATURE_FIELDS);

  const items = new ItemFiles(library, name);
  const equipment = new Equipment(root, items);
  const tailor = new Tailor(outfit, root, equipment);
  tailor.sew();
  equipment.finish();

  const file = `${name}.utc`;
  const rivals = library.resources.copies(file).slice(0, 1);
  return {
    files: [{ name: file, bytes: writeGff({ kind: 'UTC', root }) }, ...items.files],
    warnings: [
      ...tailor.warnings,
      ...equipment.warnings,
      ...rivals.map(({ layer }) =>
        createWarning(
          'duplicate-name',
          `${layer} has a ${file} too, and a module can use only one of them. Choose another name to keep both`,
          { data: { name: file, layer } },
        ),
      ),
    ],
  };
}
