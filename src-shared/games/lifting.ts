import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { Disk, Machine } from './disk.js';
import type { Copy, Resources } from './resources.js';

export interface MovedRow {
  /** With its extension. */
  readonly table: string;
  readonly from: number;
  readonly to: number;
}

export interface Renaming {
  readonly from: string;
  readonly to: string;
}

export interface LeftBehind {
  readonly name: string;
  readonly reason: string;
}

export interface LiftSubject {
  readonly name: string;
  /** From the record of assembling it: the files that were read, and the names that were not found. */
  readonly read: readonly string[];
  readonly missing: readonly string[];
}

export interface StoredCopy {
  readonly copy: Copy;
  readonly bytes: Uint8Array;
}

export interface LiftTarget {
  readonly resources: Resources;
  /** The target's own, since it may have other texts than the source. */
  readonly lifting: Lifting;
  /** Every copy that can be read, the winner first. */
  storedCopies(name: string): StoredCopy[];
}

export interface Lifted {
  /** What each subject is called in the target, in the order given. */
  readonly subjects: readonly string[];
  readonly rows: readonly MovedRow[];
  readonly renamed: readonly Renaming[];
  /** In order of name. */
  readonly files: readonly { readonly name: string; readonly bytes: Uint8Array }[];
  readonly notCarried: readonly LeftBehind[];
  readonly notes: readonly string[];
  readonly warnings: readonly Diagnostic[];
}

/** Reports progress and lets other work run. It throws once the user has cancelled. */
export type Pace = (label: string, done: number, total: number) => Promise<void>;

export interface RowVersion {
  /** The layers that have it, the highest first. */
  readonly layers: readonly string[];
  readonly cells: readonly (string | null)[];
  /** Set if its line has lost or shifted cells. `cells` is then what the game reads of it. */
  readonly isBroken?: boolean;
}

export interface Conflict {
  readonly row: number;
  /** The columns in which the versions differ. */
  readonly columns: readonly string[];
  readonly versions: readonly RowVersion[];
  /** The layer whose version the user chose, if any. */
  readonly chosen?: string;
}

export interface MergedTable {
  readonly columns: readonly string[];
  readonly rowCount: number;
  /** The layer of the copy that the others are compared with. */
  readonly base?: string;
  /** The other copies, the highest first, with the number of rows that each gives. */
  readonly layers: readonly { readonly layer: string; readonly rows: number }[];
  readonly conflicts: readonly Conflict[];
  readonly notes: readonly string[];
  readonly warnings: readonly Diagnostic[];
  /** Undefined while a conflict has no choice. */
  readonly bytes?: Uint8Array;
}

/** Takes a conflicting row and its versions, and gives a layer of one of them, or none. */
export type Chooser = (row: number, versions: readonly RowVersion[]) => string | undefined;

export interface UserDirectory {
  readonly path: string;
  /** False if only a directory's name suggests it, as it may in a content repository. */
  readonly isCertain: boolean;
  /** Whether the installations on this machine use it unless told otherwise. */
  readonly isDefault: boolean;
}

/** How a game moves subjects between load orders, and merges tables. */
export interface Lifting {
  /** Without their dots. */
  readonly archiveExtension: string;
  readonly tableExtension: string;
  /** What to do with the archive once it is written, with no full stop. */
  readonly advice: string;
  /** The codes of the warnings that part of a load order is missing, beyond those that all games share. */
  readonly incompleteLoadOrderCodes: readonly string[];
  /** The user directory that holds a module or an archive, if one does. */
  findUserDirectory(disk: Disk, machine: Machine, targetPath: string): UserDirectory | undefined;
  /** Why a subject cannot be lifted, if it cannot. */
  refusal(subject: string): string | undefined;
  lift(source: Resources, subjects: readonly LiftSubject[], target: LiftTarget, pace: Pace): Promise<Lifted>;
  pack(files: Lifted['files']): Uint8Array;
  /** `copies` has the winner first, and no two with the same layer. */
  merge(copies: readonly StoredCopy[], choose: Chooser): MergedTable;
}
