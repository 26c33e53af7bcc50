import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { MadeSite, Refused, SiteRequest, SubjectFailure } from '../../../src-shared/api/convert.js';
import type { NeedsConfirmation } from '../../../src-shared/api/write-plan.js';
import { encodeUtf8 } from '../../../src-shared/bytes/code-pages.js';
import { createWarning, type Diagnostic } from '../../../src-shared/diagnostics/diagnostic.js';
import type { GalleryEntry } from '../../../src-shared/games/conversions.js';
import { isTransparent } from '../../../src-shared/image/transparency.js';
import { encodePng } from '../../../src-shared/image/png-writer.js';
import { counted, someOf, UniqueNames } from '../../../src-shared/names.js';
import { listSiteImages, sitePage } from '../../../src-shared/toolkit/convert/site-page.js';
import { Darkroom } from '../../hosts/darkroom/darkroom.js';
import { failureOf, type JobControl } from '../../workbench/batch.js';
import type { Session } from '../../workbench/session.js';
import { prepareSitting } from '../../workbench/sitting.js';
import { findAvailableNumber, numberStem } from '../../write-plan/output-names.js';
import { getOutputPath, type PlannedFile } from '../../write-plan/planned-file.js';
import { describeReplacements } from '../../write-plan/write-output.js';
import { WritePlan } from '../../write-plan/write-plan.js';
import { chooseEntries } from './site-entries.js';

const DEFAULT_PICTURE_SIZE = 256;

type Photographer = Pick<Darkroom, 'photograph'> & { close(): unknown };

interface SiteFiles {
  readonly page: PlannedFile;
  readonly imageDirectory: string;
  readonly images: ReadonlyMap<GalleryEntry, PlannedFile>;
  /** Those that the earlier page shows, by their paths below the site. */
  readonly earlierImages: ReadonlySet<string>;
}

/** Throws, before anything is written, when there is nothing to show or nothing to draw with. */
export async function makeSite(
  session: Session,
  request: SiteRequest,
  { signal, onProgress }: JobControl = {},
  openDarkroom = (): Promise<Photographer> => Darkroom.open(),
): Promise<MadeSite | Refused | NeedsConfirmation> {
  const { onConflict, size = DEFAULT_PICTURE_SIZE } = request;
  const sections = await chooseEntries(session, request);
  const entries = sections.flatMap((section) => section.entries);
  if (entries.length === 0) throw new Error('There is nothing to put on the site: no creature or part is chosen');
  const drawable = entries.filter(({ problem }) => problem === undefined);

  using plan = new WritePlan(request.folder, { onConflict });
  let files: SiteFiles;
  try {
    files = reserveSiteFiles(plan, drawable);
  } catch (error) {
    const { error: message, exists } = failureOf(plan.directory, error);
    return { error: message, exists };
  }
  const confirmation = plan.getConfirmation();
  if (confirmation) return { confirmation };
  if (files.page.action === 'keep') return { error: `${getOutputPath(files.page)} was kept, so nothing was written` };

  const pictures = new Map<GalleryEntry, string>();
  const failures: SubjectFailure[] = [];
  let isCancelled = false;
  onProgress?.({ label: 'Starting to draw', done: 0, total: drawable.length });
  const darkroom = await openDarkroom();
  try {
    for (const [done, entry] of drawable.entries()) {
      onProgress?.({ label: `Drawing ${entry.subject}`, done, total: drawable.length });
      await yieldToEvents();
      if ((isCancelled = signal?.aborted === true)) break;
      const bytes = await draw(session, darkroom, entry, size).catch((error: unknown) => {
        failures.push(failureOf(entry.subject, error));
      });
      const image = files.images.get(entry)!;
      const name = plan.getRelativeName(image);
      if (bytes) {
        plan.stage(image, bytes);
        pictures.set(entry, name);
      } else if (image.action === 'replace' && files.earlierImages.has(name)) image.action = 'delete';
    }
  } finally {
    await darkroom.close();
  }

  isCancelled ||= signal?.aborted === true && pictures.size < drawable.length;
  const summary = { entries: entries.length, pictures: pictures.size, failures, isCancelled };
  // Part of a gallery is better than none, but not better than the whole one that is there.
  if (isCancelled && files.page.existing) return { ...summary, pictures: 0, warnings: [] };
  const title = request.title?.trim() || (session.mount.module?.name ?? session.mount.title);
  const page = sitePage({ title, sections, pictures }, (text) => createHash('sha256').update(text).digest('base64'));
  plan.stage(files.page, encodeUtf8(page));
  const changedFiles = [...plan.getGroups()].flat().filter(({ action, isStaged }) => isStaged || action === 'delete');
  plan.commit();
  const warnings = [
    ...describeStrayFiles(plan, files.imageDirectory, new Set(pictures.values())),
    ...describeReplacements(plan, changedFiles),
  ];
  return { file: getOutputPath(files.page), ...summary, warnings };
}

/** The page, an image for each entry, and the removal of the images that only an earlier page shows. */
function reserveSiteFiles(plan: WritePlan, entries: readonly GalleryEntry[]): SiteFiles {
  const listNames = (number: number): [string, string] => [
    `${numberStem('index', number)}.html`,
    numberStem('pictures', number),
  ];
  const [pageName, imageDirectory] = listNames(findAvailableNumber(plan, listNames));
  const names = new UniqueNames();
  // Named after the subject, so that a wiki's link to an image outlives new rows.
  const toStem = ({ subject }: GalleryEntry): string =>
    subject
      .toLowerCase()
      .replace(/[^a-z0-9_-]+/g, '-')
      .slice(-100);
  const imageNames = entries.map((entry) => `${imageDirectory}/${names.claim(toStem(entry), '.png')}`);
  const pagePath = path.join(plan.directory, pageName);
  const hasEarlierPage = fs.statSync(pagePath, { throwIfNoEntry: false })?.isFile() === true;
  const earlierImages = new Set(
    hasEarlierPage ? listSiteImages(fs.readFileSync(pagePath, 'utf8'), imageDirectory) : [],
  );
  const removals = [...earlierImages.difference(new Set(imageNames))]
    .filter((name) => fs.existsSync(path.join(plan.directory, name)))
    .map((name) => ({ name, isRemoval: true }));
  // A group is committed from its end: the images, then the removals, then the page.
  const group = plan.reserve([{ name: pageName }, ...removals, ...imageNames.map((name) => ({ name }))]);
  const images = new Map(entries.map((entry, index) => [entry, group[1 + removals.length + index]!]));
  return { page: group[0]!, imageDirectory, images, earlierImages };
}

/** Files that no page of ours showed may be the user's, so they are not deleted. */
function describeStrayFiles(plan: WritePlan, imageDirectory: string, shownImages: ReadonlySet<string>): Diagnostic[] {
  const directory = path.join(plan.directory, imageDirectory);
  const names = fs.existsSync(directory) ? fs.readdirSync(directory) : [];
  const strays = names.filter((name) => !shownImages.has(`${imageDirectory}/${name}`));
  if (strays.length === 0) return [];
  const message = `it also holds ${counted(strays.length, 'file')} that the page does not show, and that would be uploaded with it: ${someOf(strays)}`;
  return [createWarning('stray-files', message, { resource: directory })];
}

/** Undefined for a subject that is invisible. */
async function draw(
  session: Session,
  darkroom: Photographer,
  entry: GalleryEntry,
  size: number,
): Promise<Uint8Array | undefined> {
  const { outcome } = prepareSitting(session, { name: entry.subject, options: entry.options }, size);
  if (outcome.kind === 'failure') throw new Error(outcome.reason);
  const image = await darkroom.photograph(outcome.scene, outcome.clip, { width: size, height: size });
  return isTransparent(image) ? undefined : encodePng(image);
}
