import { z } from 'zod';
import { EXPLAIN_INPUTS, type ExplainOutputs } from './api/explain.js';
import { USES_INPUTS, type UsesOutputs } from './api/uses.js';
import { CHECK_INPUTS, type CheckOutputs } from './api/check.js';
import { LIFT_INPUTS, type LiftOutputs } from './api/lift.js';
import { CONVERT_INPUTS, type ConvertOutputs } from './api/convert.js';
import { HASH_INPUTS, type HashOutputs } from './api/hash.js';
import type { JobReport } from './api/jobs.js';
import type { Page } from './api/lists.js';
import { LOOK_INPUTS, type LookOutputs } from './api/looks.js';
import { PICTURE_INPUTS, type PictureOutputs } from './api/pictures.js';
import { STRUCTURE_INPUTS, type StructureOutputs } from './api/structure.js';
import { THUMBNAIL_INPUTS, type ThumbnailOutputs } from './api/thumbnails.js';
import type { CommandId } from './commands.js';
import type { Diagnostic } from './diagnostics/diagnostic.js';
import type { FormatSummary } from './export/exported.js';
import type { Content } from './games/content.js';
import type { Choice, ControlGroup, Remedy } from './games/controls.js';
import type { FolderEntry } from './games/disk.js';
import type { Explanation, Installation, NamedPath, Server, SourceKind, Variants, Wording } from './games/game.js';
import type { Copy } from './games/resources.js';
import { job, listQuery, preferences, sourceRequest, subject, target } from './requests.js';
import type { Preferences, SourceRequest, Target } from './requests.js';
import type { Clip, ClipSummary, Scene } from './scene/scene.js';
import type { PackedSubjects } from './subjects.js';

// The contract between the window and the workbench. The larger features keep their part of it in api/.

const nothing = z.undefined();
const count = z.int().nonnegative();

export const INPUTS = {
  startUp: nothing,
  savePreferences: preferences,
  listGames: nothing,
  findInstallations: nothing,
  installationsInSource: nothing,
  checkInstallation: sourceRequest,
  /** A passive listing never prompts, or fails, for a directory that is not allowed: it lists the allowed ones. */
  browse: z.object({ folder: z.string().optional(), isPassive: z.boolean().optional() }),
  identify: z.object({ path: z.string().min(1) }),
  receiveFile: z.object({ name: z.string().min(1), bytes: z.instanceof(Uint8Array) }),
  open: sourceRequest,
  close: nothing,
  /** `job` is the name of the job to cancel, running or waiting, such as `check`. Without it, all are cancelled. */
  cancel: z.object({ task: z.enum(['open', 'job']), job: z.string().optional() }),
  listRows: z.object({ query: listQuery, offset: count, limit: count.max(1000), locate: target.optional() }),
  /** Without `rows`, of all. */
  listTargets: z.object({ query: listQuery, rows: z.array(count).optional(), onlySubjects: z.boolean().optional() }),
  inspect: target,
  view: subject,
  readBytes: z.object({ target, offset: count, length: count.max(1 << 20) }),
  preview: subject,
  clip: z.object({ subject, animation: z.string() }),
  moreChoices: z.object({ subject, control: z.string() }),
  runJob: job,
  ...LOOK_INPUTS,
  ...PICTURE_INPUTS,
  ...THUMBNAIL_INPUTS,
  ...EXPLAIN_INPUTS,
  ...USES_INPUTS,
  ...CHECK_INPUTS,
  ...LIFT_INPUTS,
  ...CONVERT_INPUTS,
  ...HASH_INPUTS,
  ...STRUCTURE_INPUTS,
} as const;

interface Outputs
  extends
    LookOutputs,
    PictureOutputs,
    ThumbnailOutputs,
    ExplainOutputs,
    UsesOutputs,
    CheckOutputs,
    LiftOutputs,
    HashOutputs,
    StructureOutputs,
    ConvertOutputs {
  startUp: StartUp;
  savePreferences: void;
  /** By the names that players know. */
  listGames: string[];
  findInstallations: Installation[];
  /** For a source that is the folder above a game's. */
  installationsInSource: NamedPath[];
  /** What is wrong with the game and user directories of a request, without opening it. */
  checkInstallation: Diagnostic[];
  /** For choosing paths where the system's dialogs are out of reach. `asked` is the path made absolute. */
  browse: {
    asked: string;
    folder: string;
    parent?: string;
    entries: (FolderEntry & { path: string })[];
    restriction?: string;
  };
  /** `isForeign` is for what plainly belongs to another game than the one that is open. */
  identify: { kind: SourceKind; isForeign: boolean };
  /** A browser gives a dropped file's bytes but not its path. This keeps them, and answers with a path. */
  receiveFile: string;
  /** Null when it was cancelled. On a failure, what was open stays open. */
  open: SessionInfo | null;
  close: void;
  cancel: void;
  listRows: Page;
  listTargets: PackedSubjects;
  inspect: Inspection;
  /** Null when there is no better view than its bytes. */
  view: Content | null;
  readBytes: Uint8Array;
  preview: Preview;
  clip: Clip;
  moreChoices: Choice[];
  runJob: JobReport;
}

export type Method = keyof typeof INPUTS;
export type Input<Name extends Method> = z.infer<(typeof INPUTS)[Name]>;
export type Output<Name extends Method> = Outputs[Name];
export type Api = { [Name in Method]: (input: Input<Name>) => Output<Name> | Promise<Output<Name>> };

export type Reply = { readonly value: unknown } | { readonly error: string };

export type WorkbenchEvent =
  /** Without `progress`, the task has ended. */
  | { readonly type: 'progress'; readonly task: Task; readonly progress?: Progress }
  /** For the other tabs of a served window, which share one source. */
  | { readonly type: 'opened'; readonly session: SessionInfo }
  /** Files changed on disk, and the source was read again. */
  | { readonly type: 'refreshed'; readonly session: SessionInfo }
  /** More subjects have names to search. */
  | { readonly type: 'described' }
  /** The workbench's thread crashed. The next request starts another, with nothing open. */
  | { readonly type: 'stopped'; readonly error: string };

/** How a host carries the contract. */
export interface Transport {
  call(method: Method, input: unknown): Promise<Reply>;
  subscribe(listener: (event: WorkbenchEvent) => void): void;
}

/** What the desktop host gives the page beyond the contract. `Dropped` is the browser's File. */
export interface DesktopBridge<Dropped> extends Transport {
  /** As `call`, but the window is posted `{ ticket, reply }`, which spares the bridge's copies of large arrays. */
  callByPost(ticket: number, method: Method, input: unknown): Promise<void>;
  pickPath(kind: 'file' | 'folder', title: string, start?: string): Promise<string | undefined>;
  pathOfFile(file: Dropped): string;
  showInFolder(path: string): void;
  takeOrders(listener: (order: Order) => void): void;
  /** In the native menu. The rest are greyed. */
  enableCommands(ids: readonly CommandId[]): void;
}

/** What the native menu asks of the page, or the system when it opens a file with us. */
export type Order =
  { readonly type: 'command'; readonly id: CommandId } | { readonly type: 'open'; readonly request: SourceRequest };

export type Task = Input<'cancel'>['task'];

export interface Progress {
  readonly label: string;
  readonly done: number;
  readonly total: number;
  /** The name of the running job, such as `check`. */
  readonly job?: string;
  /** How many jobs are queued behind it. */
  readonly waitingCount?: number;
}

export interface StartUp {
  readonly preferences: Preferences;
  /** What the command line asked for, or what is open already. */
  readonly source?: SourceRequest;
  readonly defaultFolder: string;
  readonly homeDirectory: string;
  readonly warnings: readonly string[];
}

export interface LayerInfo {
  /** Its path, with its label where several layers lie in one file. */
  readonly id: string;
  readonly label: string;
  readonly kind: string;
  readonly path: string;
  readonly count: number;
}

/** What not every game can do. */
export type Ability = 'lifting' | 'editing' | 'packing' | 'hashing';

/** What a source was asked to open with, and had to do without. */
export interface Losses {
  readonly messages: readonly string[];
  /** The request without them. The session's own keeps them, as a drive may be plugged in again. */
  readonly remaining: SourceRequest;
}

export interface SessionInfo {
  /** Changes with each opening. Nothing shown under one id may survive into the next. */
  readonly id: number;
  /** Changes when the same source is read again. */
  readonly revision: number;
  /** With absolute paths. */
  readonly request: SourceRequest;
  readonly title: string;
  readonly kind: SourceKind;
  readonly gameName: string;
  readonly userFolder?: string;
  readonly modules: readonly NamedPath[];
  readonly module?: NamedPath;
  readonly servers: readonly Server[];
  readonly server?: Server;
  readonly wording: Wording;
  readonly abilities: readonly Ability[];
  /** What can be exported to, beyond the general formats. */
  readonly gameFormats: readonly FormatSummary[];
  /** Whether every subject is a file, and none a table's row. */
  readonly hasOnlyFiles: boolean;
  readonly variants?: Variants;
  /** The highest first. */
  readonly layers: readonly LayerInfo[];
  readonly sideFiles: readonly NamedPath[];
  readonly subjectLists: readonly { id: string; title: string; whenEmpty: string; count: number }[];
  readonly resourceCount: number;
  /** What to show when the user has chosen nothing yet. */
  readonly suggestion?: string;
  readonly losses?: Losses;
  readonly notes: readonly string[];
  readonly warnings: readonly Diagnostic[];
}

export interface Inspection extends Explanation {
  /** The resource's name, or a row's. */
  readonly name: string;
  readonly isSubject: boolean;
  /** Whether it can be taken apart into blocks. */
  readonly hasStructure?: boolean;
  /** The winner first. A table's row has none. */
  readonly copies: readonly Copy[];
  /** The `LayerInfo.id` of each copy. Empty for a file that was given by its path. */
  readonly layerIds?: readonly string[];
}

export interface Preview {
  readonly title: string;
  readonly scene: Scene;
  readonly animations: readonly ClipSummary[];
  readonly idle?: string;
  readonly controls: readonly ControlGroup[];
  readonly remedies: readonly Remedy[];
  readonly files: readonly Copy[];
  /** The subject itself, or for a saved look the one that it dresses. */
  readonly base: Target;
  readonly hasFits: boolean;
  /** One for each name in `scene.missing`. */
  readonly missingResources: readonly Diagnostic[];
}
