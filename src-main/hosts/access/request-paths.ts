import path from 'node:path';
import type { Input, Method } from '../../../src-shared/api.js';
import type { NamedSide } from '../../../src-shared/api/explain.js';
import type { ConflictPolicy } from '../../../src-shared/api/write-plan.js';
import { DEMO } from '../../../src-shared/demo.js';
import { nameAt } from '../../../src-shared/joined-names.js';
import type { SourceRequest, Target } from '../../../src-shared/requests.js';
import { isWellPacked, type Subjects } from '../../../src-shared/subjects.js';
import type { Access } from '../../catalog/path-grants.js';

/** A text in a request that the workbench may take as a path. A `name` is more often a resource's or a module's. */
export interface Mention {
  readonly text: string;
  readonly use: Access | 'name';
}

/** Any other name is looked for below the source, and then below the working folder. */
export const LEADS_ELSEWHERE = /^([/\\~]|[a-z]:)|(^|[/\\])\.\.([/\\]|$)/i;

const as =
  (use: Mention['use']) =>
  (...texts: readonly unknown[]): Mention[] =>
    texts.flatMap((text) => (typeof text === 'string' && text !== '' ? { text, use } : []));
const [reads, writes, names] = [as('read'), as('write'), as('name')];

const none = (): Mention[] => [];
const ofTarget = ({ name }: Target): Mention[] => names(name);
const ofSubject = ({ subject }: { subject: Target }): Mention[] => ofTarget(subject);
const ofSide = ({ name, within }: NamedSide): Mention[] => names(name, within);
const writesFile = (file: string | undefined): Mention[] => writes(file && path.dirname(file));

/** A page may replace only the files that it lists, and a symbolic link makes one of those lie anywhere. */
function ofConflictPolicy(input: unknown): Mention[] {
  const policy = (input as { onConflict?: ConflictPolicy } | undefined)?.onConflict;
  if (policy === 'replace') throw new TypeError('A page must list the files to replace');
  if (typeof policy !== 'object') return [];
  return [...new Set(policy.replace.map((file) => path.dirname(file)))].flatMap((directory) => writes(directory));
}

/** Plain names are left out, as the gate would pass them and there may be 270,000. */
function ofSubjects(subjects: Subjects): Mention[] {
  if (Array.isArray(subjects)) return subjects.flatMap(ofTarget);
  if (!isWellPacked(subjects)) throw new TypeError('These are no subjects');
  const mentions: Mention[] = [];
  for (let at = 0; at < subjects.ends.length; at++) {
    const name = nameAt(subjects, at);
    if (LEADS_ELSEWHERE.test(name)) mentions.push(...names(name));
  }
  return mentions;
}

export function mentionsOfSource({ source, user, module, server, added = [] }: SourceRequest): Mention[] {
  return [...reads(source === DEMO ? undefined : source, user, ...added), ...names(module, server)];
}

/** Every request is here, so that a new one does not compile until someone has said which paths it takes. */
const MENTIONS: { [Name in Method]: (input: Input<Name>) => Mention[] } = {
  startUp: none,
  // Its paths are not used now. The gate keeps those that were not chosen out of the settings.
  savePreferences: none,
  listGames: none,
  findInstallations: none,
  installationsInSource: none,
  browse: ({ folder = '~' }) => reads(folder || '.'),
  identify: (input) => reads(input.path),
  receiveFile: none,
  open: mentionsOfSource,
  checkInstallation: mentionsOfSource,
  close: none,
  cancel: none,
  listRows: none,
  listTargets: none,
  inspect: ofTarget,
  view: ofTarget,
  readBytes: ({ target }) => ofTarget(target),
  preview: ofTarget,
  clip: ofSubject,
  moreChoices: ofSubject,
  runJob: (job) => [...ofSubjects(job.kind === 'export' ? job.subjects : job.targets), ...writes(job.folder)],

  openingOptions: ofTarget,
  fits: ofTarget,
  lookFormats: ofTarget,
  saveLook: (input) => [...ofSubject(input), ...writes(input.folder)],

  savePicture: ({ folder }) => writes(folder),
  portraitFormat: none,
  portraitFiles: none,
  currentPortrait: ofTarget,
  savePortraits: ({ folder }) => writes(folder),

  findThumbnails: ({ subjects }) => subjects.flatMap(ofTarget),
  prepareThumbnail: ofSubject,
  keepThumbnail: none,

  standings: none,
  likenessOfCopies: ofTarget,
  diffContainers: ({ from, to }) => names(from, to),
  diffFiles: ({ from, to }) => [from, to].flatMap(ofSide),
  sideImage: ofSide,
  sideFigure: ({ side }) => ofSide(side),

  needs: ofSubject,
  surveyUses: none,
  usedBy: ofTarget,
  unused: none,
  check: none,
  getLastCheck: none,
  takeFindings: none,
  saveCheckReport: ({ directory }) => writes(directory),

  structure: ofTarget,
  fieldRows: ({ target }) => ofTarget(target),
  rowOfField: ({ target }) => ofTarget(target),
  findFields: ({ target }) => ofTarget(target),
  chooseSchema: (input) => reads(input.path),

  liftExtensions: none,
  lift: ({ subjects, into, intoGame, intoUser, out }) => [
    ...names(...subjects, into),
    ...reads(intoGame === DEMO ? undefined : intoGame, intoUser),
    ...writesFile(out),
  ],
  mergeableTables: none,
  merge: ({ table, out }) => [...names(table), ...writesFile(out)],

  lookUpHash: none,
  conversionFormats: none,
  archiveKinds: none,
  pack: ({ folder, file }) => [...reads(folder), ...writesFile(file)],
  editCopy: ({ subjects, folder }) => [...subjects.flatMap(ofTarget), ...writes(folder)],
  siteSections: none,
  nextSitting: none,
  makeSite: ({ folder }) => writes(folder),
};

/** This runs before the workbench has checked the request's shape, and throws on one that it cannot read. */
export function mentionsOf(method: unknown, input: unknown): Mention[] {
  if (typeof method !== 'string' || !Object.hasOwn(MENTIONS, method)) throw new Error('There is no such request');
  try {
    return [...MENTIONS[method as Method](input as never), ...ofConflictPolicy(input)];
  } catch {
    throw new Error(`The request ${method} is not valid`);
  }
}
