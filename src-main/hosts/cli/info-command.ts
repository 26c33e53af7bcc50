import { formatDiagnostics, type Diagnostic } from '../../../src-shared/diagnostics/diagnostic.js';
import type { ControlGroup } from '../../../src-shared/games/controls.js';
import { someOf } from '../../../src-shared/names.js';
import type { Subject } from '../../../src-shared/requests.js';
import { countTriangles, countVertices } from '../../../src-shared/scene/scene.js';
import { assemble } from '../../workbench/assemble.js';
import { failureOf } from '../../workbench/batch.js';
import type { Session } from '../../workbench/session.js';
import { describeOmissions, describeUnknownOptions } from '../../workbench/subject-diagnostics.js';
import { subjectsOf, warnAbout, type SubjectFlags } from './subjects.js';
import { EXIT, printJson, printLines, printTable, report, showProgress } from './terminal.js';

export function info(session: Session, patterns: string[], flags: SubjectFlags & { options?: boolean }): number {
  const subjects = subjectsOf(session, patterns, flags.set);
  const results = subjects.map((subject, done) => {
    showProgress({ label: subject.name, done, total: subjects.length });
    try {
      return describe(session, subject, flags.options === true);
    } catch (error) {
      return failureOf(subject.name, error);
    }
  });
  for (const result of results) {
    if ('error' in result) report('error', result.error);
    else if (!flags.json) printDescription(result);
  }
  if (flags.json) printJson(results.map((result) => ('error' in result ? result : toJson(result))));
  return results.some((result) => 'error' in result) ? EXIT.subjectFailed : EXIT.done;
}

interface Description {
  readonly subject: string;
  readonly title: string;
  readonly triangles: number;
  readonly hiddenTriangles: number;
  readonly vertices: number;
  readonly animations: readonly string[];
  readonly missing: readonly string[];
  readonly missingResources: readonly Diagnostic[];
  readonly warnings: readonly Diagnostic[];
  readonly files: readonly { name: string; layer: string }[];
  readonly options?: readonly { id: string; value: string; choices: string[] }[];
}

function describe(session: Session, subject: Subject, withOptions: boolean): Description {
  const assembly = assemble(session, subject);
  const { scene } = assembly;
  return {
    subject: subject.name,
    title: assembly.title,
    triangles: countTriangles(scene),
    hiddenTriangles: scene.hiddenTriangles,
    vertices: countVertices(scene),
    animations: assembly.animations.map(({ name }) => name),
    missing: scene.missing,
    missingResources: assembly.missingResources(),
    warnings: [...scene.warnings, ...describeOmissions(scene), ...describeUnknownOptions(assembly, subject)],
    files: assembly.files.map(({ name, layer }) => ({ name, layer })),
    options: withOptions ? optionsOf(assembly.controls()) : undefined,
  };
}

function toJson(description: Description): object {
  return { ...description, missingResources: undefined, warnings: formatDiagnostics(description.warnings) };
}

function optionsOf(groups: readonly ControlGroup[]): Description['options'] {
  return groups.flatMap(({ controls }) =>
    controls.map((control) => {
      const choices =
        control.kind === 'choice'
          ? control.choices.map(({ value }) => value)
          : control.kind === 'slider'
            ? [`${control.least} to ${control.most}`]
            : [...control.swatches.keys()].map(String);
      return { id: control.id, value: control.value, choices };
    }),
  );
}

function printDescription(description: Description): void {
  const {
    subject,
    title,
    triangles,
    hiddenTriangles,
    vertices,
    animations,
    missingResources,
    files,
    warnings,
    options = [],
  } = description;
  printLines([title === subject ? subject : `${subject}: ${title}`]);
  printTable([
    ['  triangles', `${triangles} drawn, ${hiddenTriangles} hidden`],
    ['  vertices', String(vertices)],
    ['  animations', animations.length > 0 ? `${animations.length}: ${someOf(animations, 8)}` : 'none'],
    ['  files', `${files.length}: ${someOf(files.map(({ name }) => name))}`],
    [
      '  missing',
      missingResources.map(({ data }) => [data?.['role'], data?.['name']].join(' ')).join(', ') || 'nothing',
    ],
    ...options.map(({ id, value, choices }) => [`  ${id}`, `${value} (of ${someOf(choices, 12)})`]),
  ]);
  for (const warning of warnings) warnAbout(subject, warning);
}
