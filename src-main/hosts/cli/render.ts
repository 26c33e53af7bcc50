import { messageOf } from '../../../src-shared/bytes/format-error.js';
import { createNote, createWarning } from '../../../src-shared/diagnostics/diagnostic.js';
import type { Options } from '../../../src-shared/games/controls.js';
import type { Portraits } from '../../../src-shared/games/portraits.js';
import { encodePng } from '../../../src-shared/image/png-writer.js';
import { isTransparent } from '../../../src-shared/image/transparency.js';
import { safeFileName } from '../../../src-shared/names.js';
import { compose, cutPortraits, DEFAULT_FRAMING, masterSize } from '../../../src-shared/portraits/composition.js';
import { FaceFinder } from '../../../src-shared/portraits/face.js';
import type { Subject } from '../../../src-shared/requests.js';
import { GUIDE_VIEWS, guidesIn } from '../../../src-shared/scene/guides.js';
import { isBlank, type Scene } from '../../../src-shared/scene/scene.js';
import { HOME, type Backdrop, type Lighting, type PictureOverlay } from '../../../src-shared/staging.js';
import { assemble } from '../../workbench/assemble.js';
import { runBatch, type PlannedItem } from '../../workbench/batch.js';
import { momentOf } from '../../workbench/export-draft.js';
import { forPicture } from '../../workbench/opening.js';
import { portraitFiles, portraitsOf } from '../../workbench/pictures.js';
import type { Session } from '../../workbench/session.js';
import { collectSubjectDiagnostics } from '../../workbench/subject-diagnostics.js';
import type { MountedLayer } from '../../write-plan/load-order-index.js';
import { findAvailableName, findAvailableNumber } from '../../write-plan/output-names.js';
import { WritePlan } from '../../write-plan/write-plan.js';
import { Darkroom } from '../darkroom/darkroom.js';
import { asCall, runAndPrint, toConflictPolicy } from './run-jobs.js';
import { checkSingleSubject, subjectsOf } from './subjects.js';
import { CallError } from './terminal.js';

const NOTHING_DRAWN = createWarning('nothing-drawn', 'Nothing is drawn, so the image is empty');
const NO_HEAD = createNote('guessed-framing', 'No head was found, so it is framed by its shape');

interface PictureFlags {
  readonly out: string;
  readonly force?: boolean;
  readonly json?: boolean;
  readonly set?: Options;
  readonly animation?: string;
  readonly time?: number;
  readonly lighting: Lighting;
  readonly backdrop: Backdrop;
  readonly turn?: number;
  readonly tilt?: number;
}

export interface RenderFlags extends PictureFlags {
  readonly size: { readonly width: number; readonly height: number };
  readonly camera?: string;
  readonly show?: PictureOverlay[];
}

export interface PortraitFlags extends PictureFlags {
  readonly name?: string;
  readonly zoom: number;
}

export function render(session: Session, patterns: string[], flags: RenderFlags): Promise<number> {
  const { size, animation, lighting, backdrop, turn, tilt, show = [] } = flags;
  const from = (turn ?? tilt) === undefined ? undefined : { turn: turn ?? HOME.turn, tilt: tilt ?? HOME.tilt };
  // With no time, the renderer takes the start, unless that is an effect which is still empty there.
  const time = flags.time ?? (animation === undefined ? undefined : 0);
  return drawEach(subjectsOf(session, patterns, flags.set), flags, [], async (subject, darkroom, plan) => {
    const assembly = forPicture(subject.options ?? {}, (options) => assemble(session, { ...subject, options }));
    const { clip } = momentOf(assembly, { animation, time: time ?? 0 });
    const image = await darkroom.photograph(assembly.scene, clip, {
      ...size,
      time,
      lighting,
      backdrop,
      from,
      show,
      camera: flags.camera === undefined ? undefined : cameraOf(assembly.scene, flags.camera),
    });
    const absent = GUIDE_VIEWS.filter((view) => show.includes(view) && guidesIn(assembly.scene, view).length === 0);
    const isEmpty =
      backdrop === 'none' ? isTransparent(image) : isBlank(assembly.scene) && absent.length === show.length;
    plan.addInputs(assembly.files.map(({ file }) => file));
    const name = findAvailableName(plan, `${safeFileName(assembly.scene.name)}.png`);
    return {
      group: plan.add([{ name, bytes: encodePng(image) }]),
      warnings: [
        ...collectSubjectDiagnostics(assembly, subject),
        ...(isEmpty ? [NOTHING_DRAWN] : []),
        ...absent.map((view) => createWarning('missing-overlay', `It has nothing for --show ${view}`)),
      ],
    };
  });
}

/** By its name, or its number from 1. */
function cameraOf({ cameras = [] }: Scene, wanted: string): number {
  const named = cameras.findIndex(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  const index = named >= 0 ? named : Number(wanted) - 1;
  if (cameras[index]) return index;
  const names = cameras.map(({ name }) => name).join(', ');
  throw new Error(`there is no camera "${wanted}"; it has ${names || 'none'}`);
}

export function portrait(session: Session, patterns: string[], flags: PortraitFlags): Promise<number> {
  const { animation, time = 0, lighting, backdrop, zoom } = flags;
  const framing = {
    ...DEFAULT_FRAMING,
    zoom,
    turn: flags.turn ?? DEFAULT_FRAMING.turn,
    tilt: flags.tilt ?? DEFAULT_FRAMING.tilt,
  };
  const subjects = subjectsOf(session, patterns, flags.set);
  const portraits = checkedPortraits(session, flags.name, subjects.length);
  const { sizes } = portraits;

  return drawEach(subjects, flags, session.catalog.layers, async (subject, darkroom, plan) => {
    const assembly = assemble(session, subject);
    const { scene } = assembly;
    const { clip } = momentOf(assembly, { animation, time });
    const face = new FaceFinder(scene).at(clip, time);
    const composition = compose(face, framing, sizes);
    const master = await darkroom.photograph(scene, clip, {
      ...masterSize(sizes),
      time,
      lighting,
      backdrop,
      from: composition.from,
    });
    const getName = (number: number): string => flags.name ?? portraits.suggestName(scene.name, number);
    const name = getName(findAvailableNumber(plan, (number) => portraits.fileNames(getName(number))));
    plan.addInputs(assembly.files.map(({ file }) => file));
    return {
      group: plan.add(portraitFiles(portraits, name, cutPortraits(master, composition, sizes))),
      warnings: [
        ...collectSubjectDiagnostics(assembly, subject),
        ...(isBlank(scene) ? [NOTHING_DRAWN] : face.isHead ? [] : [NO_HEAD]),
      ],
    };
  });
}

/** Refuses a wrong call before any browser starts. */
function checkedPortraits(session: Session, name: string | undefined, subjectCount: number): Portraits {
  if (name !== undefined) checkSingleSubject(subjectCount);
  try {
    const portraits = portraitsOf(session);
    if (name !== undefined) portraits.fileNames(name);
    return portraits;
  } catch (error) {
    throw new CallError(messageOf(error));
  }
}

/** One browser serves the whole batch. */
async function drawEach(
  items: readonly Subject[],
  flags: PictureFlags,
  layers: readonly MountedLayer[],
  draw: (subject: Subject, darkroom: Darkroom, plan: WritePlan) => Promise<PlannedItem>,
): Promise<number> {
  using plan = new WritePlan(flags.out, { onConflict: toConflictPolicy(flags.force), layers });
  return await runAndPrint(
    async (control) => {
      const darkroom = await asCall(() => Darkroom.open());
      const planItem = (subject: Subject): Promise<PlannedItem> => draw(subject, darkroom, plan);
      return runBatch({ verb: 'Drawing', items, plan, planItem }, control).finally(() => darkroom.close());
    },
    flags,
    { toJson: ({ subject, file }, warnings) => ({ subject, file, ...(warnings.length > 0 && { warnings }) }) },
  );
}
