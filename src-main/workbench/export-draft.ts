import { toDiagnostic } from '../../src-shared/diagnostics/diagnostic-error.js';
import { createWarning, type Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import { holdsAnimations, type Exported, type Moment } from '../../src-shared/export/exported.js';
import { safeFileName, someOf } from '../../src-shared/names.js';
import type { ExportJob, Subject } from '../../src-shared/requests.js';
import { guidesIn } from '../../src-shared/scene/guides.js';
import { withinExportKeys } from '../../src-shared/scene/size.js';
import { didYouMean, meantBy } from '../../src-shared/suggest.js';
import { assemble, type Assembled } from './assemble.js';
import type { Session } from './session.js';
import { collectSubjectDiagnostics, describeOmissions } from './subject-diagnostics.js';

export interface ExportedSubject extends Exported {
  /** The files' name, without extension. */
  readonly stem: string;
  /** Paths of the files that were read. */
  readonly inputs: readonly string[];
}

/** One subject's files before they are written, or why it has none. */
export type Draft = ExportedSubject | { readonly error: Diagnostic };

/** Without a `stem`, the files are named after the Scene. */
export async function draftExport(session: Session, job: ExportJob, subject: Subject, stem = job.name): Promise<Draft> {
  try {
    return await exportOne(session, job, subject, stem);
  } catch (error) {
    return { error: toDiagnostic(error) };
  }
}

async function exportOne(
  session: Session,
  job: ExportJob,
  subject: Subject,
  chosenStem?: string,
): Promise<ExportedSubject> {
  // The exporters are most of the program's size, and most commands never need them.
  const { exportScene } = await import('../../src-shared/export/export-scene.js');
  const assembly = assemble(session, subject);
  const { scene } = assembly;
  const { format, height, collision } = job;
  const asked = !holdsAnimations(format)
    ? []
    : job.animations === 'all'
      ? assembly.animations.map(({ name }) => name)
      : job.animations;
  const found = new Set(asked.flatMap((name) => findAnimation(assembly, name) ?? []));
  const absent = asked.filter((name) => findAnimation(assembly, name) === undefined);

  const stem = chosenStem ?? safeFileName(scene.name);
  const exported = await exportScene(scene, {
    format,
    stem,
    clips: withinExportKeys(subject.name, () => Array.from(found, (name) => assembly.clip(name))),
    moment: holdsAnimations(format) ? {} : momentOf(assembly, job),
    height,
    collision,
  });
  const isEmpty = scene.meshes.length === 0 && !(collision && guidesIn(scene, 'collision').length > 0);
  return {
    stem,
    inputs: [...new Set(assembly.files.map(({ file }) => file))],
    files: exported.files,
    warnings: [
      ...collectSubjectDiagnostics(assembly, subject),
      ...describeOmissions(scene),
      ...(isEmpty ? [createWarning('nothing-drawn', 'Nothing is drawn, so the file has no meshes')] : []),
      ...absent.map((name) =>
        createWarning('missing-animation', `It has no animation "${name}"${similarAnimations(assembly, name)}`, {
          data: { name },
        }),
      ),
      ...exported.warnings,
    ],
  };
}

function findAnimation({ animations }: Assembled, wanted: string): string | undefined {
  return animations.find(({ name }) => name.toLowerCase() === wanted.toLowerCase())?.name;
}

function similarAnimations({ animations }: Assembled, wanted: string): string {
  const known = animations.map(({ name }) => name);
  return didYouMean(meantBy(wanted, known));
}

/** A time alone is a moment of the idle animation. */
export function momentOf(assembly: Assembled, { animation, time }: Pick<ExportJob, 'animation' | 'time'>): Moment {
  const wanted = animation ?? (time === undefined ? undefined : assembly.idle);
  if (wanted === undefined) return {};
  const name = findAnimation(assembly, wanted);
  if (name !== undefined) return { clip: assembly.clip(name), time };
  const known = assembly.animations.map((each) => each.name);
  const advice = similarAnimations(assembly, wanted) || `. It has ${someOf(known, 8) || 'none'}`;
  throw new Error(`it has no animation "${wanted}"${advice}`);
}
