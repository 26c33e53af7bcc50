import { FormatError } from '../../../bytes/format-error.js';
import { formatDiagnostic } from '../../../diagnostics/diagnostic.js';
import type { Options } from '../../controls.js';
import type { Assembly } from '../../game.js';
import { Figure } from '../assembly/figure.js';
import { Findings } from '../../findings.js';
import { loadModel } from '../assembly/supermodels.js';
import { createMissingModelError } from '../errors.js';
import type { TwoDa } from '../formats/two-da.js';
import type { Library } from '../library.js';
import {
  choiceControl,
  choiceOption,
  inState,
  requireRow,
  rowFileName,
  stand,
  toAssembly,
  type States,
} from './common.js';

export const EFFECT_TABLE = 'visualeffects';

const PHASES: States = {
  impact: ['Impact', 'impact'],
  duration: ['Duration', 'duration'],
  cessation: ['Cessation', 'cessation'],
};
/** Each with the letter in its columns' names. */
const SIZES = { small: 'S', medium: 'M', large: 'L', huge: 'H' };
type Size = keyof typeof SIZES;
/** Where a human has the nodes that effects hang from, in metres. */
const HOOK_HEIGHTS = { impact: 1.25, headconjure: 2.05 };

const STAGE_CHOICES = [
  { value: 'starting', label: 'As it starts' },
  { value: 'ending', label: 'As it ends' },
];

type Stage = 'Imp' | 'Ces';

const rootModelOf = (table: TwoDa, row: number, stage: Stage, size: Size): string | undefined =>
  table.text(row, `${stage}_Root_${SIZES[size]}_Node`);

/** Most rows have a model for one size of creature only, which then serves all. */
export function effectModelsOf(
  table: TwoDa,
  row: number,
  stage: Stage,
  size: Size = 'medium',
): { name: string; slot: string }[] {
  const sizes = [size, 'medium', 'small', 'large', 'huge'] as const;
  const bySlot = {
    root: sizes.map((each) => rootModelOf(table, row, stage, each)).find(Boolean),
    impact: table.text(row, `${stage}_Impact_Node`),
    headconjure: table.text(row, `${stage}_HeadCon_Node`),
  };
  return Object.entries(bySlot).flatMap(([slot, name]) => (name ? [{ name, slot }] : []));
}

export function assembleEffect(library: Library, subject: string, row: number, options: Options): Assembly {
  const { resources } = library;
  const table = requireRow(library, EFFECT_TABLE, row, subject);
  const allSizes = Object.keys(SIZES) as Size[];
  const sizes = allSizes.filter((each) => rootModelOf(table, row, 'Imp', each));
  const size =
    (choiceOption(options, 'size', allSizes) as Size | undefined) ?? (sizes.includes('medium') ? 'medium' : sizes[0]);
  const phase = choiceOption(options, 'state', ['', ...Object.keys(PHASES)]);
  const [starting, ending] = [effectModelsOf(table, row, 'Imp', size), effectModelsOf(table, row, 'Ces', size)];
  const isEnding =
    ending.length > 0 &&
    (choiceOption(options, 'models', ['starting', 'ending']) === 'ending' || starting.length === 0);
  const models = isEnding ? ending : starting;
  if (models.length === 0) {
    throw new FormatError(
      subject,
      `row ${row} of ${EFFECT_TABLE}.2da names no model. The game makes such effects by itself`,
    );
  }

  const findings = new Findings();
  const figure = new Figure(resources, findings, stand(`${EFFECT_TABLE}.2da`, HOOK_HEIGHTS), {});
  const found = models.flatMap(({ name, slot }) => {
    const model = loadModel(resources, findings, name);
    if (model) figure.attach(model, { slot, hook: slot, role: 'effect' });
    return model ?? [];
  });
  if (found.length === 0) {
    const cause = findings.summary().warnings.find(({ severity }) => severity === 'error');
    if (!cause) throw createMissingModelError(subject, 'model', models[0]!.name);
    throw new FormatError(subject, formatDiagnostic(cause), { code: cause.code });
  }

  const title = library.rowName(table, row, '');
  const stages = starting.length > 0 && ending.length > 0 ? STAGE_CHOICES : [];
  const sizeChoices = sizes.map((value) => ({ value, label: value[0]!.toUpperCase() + value.slice(1) }));
  const assembly = toAssembly(figure, {
    title,
    name: rowFileName(EFFECT_TABLE, row, title),
    groups: () => ({
      Effect: [
        ...choiceControl('size', 'Size of target', size ?? '', sizeChoices),
        ...choiceControl('models', 'Models', isEnding ? 'ending' : 'starting', stages),
      ],
    }),
  });
  const lasts = table.text(row, 'Type_FD')?.toUpperCase() === 'D';
  return inState(assembly, PHASES, phase ?? (isEnding ? 'cessation' : lasts ? 'duration' : 'impact'));
}
