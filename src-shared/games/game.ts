import type { CodePage } from '../bytes/code-pages.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { Clip, ClipSummary, Scene } from '../scene/scene.js';
import type { Content } from './content.js';
import type { Choice, ControlGroup, Options, Remedy } from './controls.js';
import type { Disk, Machine } from './disk.js';
import type { Hashing } from './hashing.js';
import type { Layer, LayerHost, LayerPlan } from './layer.js';
import type { Blueprints, Fit } from './looks.js';
import type { References } from './references.js';
import type { Checks } from './checks.js';
import type { Lifting } from './lifting.js';
import type { Conversions } from './conversions.js';
import type { Packing } from './packing.js';
import type { Portraits } from './portraits.js';
import type { Copy, Resources } from './resources.js';
import type { Structures } from './structure.js';

/** From the surest sign of a game to the weakest. */
export const SOURCE_KINDS = ['installation', 'module', 'archive', 'folder', 'file'] as const;
export type SourceKind = (typeof SOURCE_KINDS)[number];

/** What the window calls things in this game. */
export interface Wording {
  /** The title of the list of subjects, such as `Creatures`. */
  readonly subjects: string;
  /** What goes on top of an installation, such as `Module`, in a game that has such things. */
  readonly module?: string;
  readonly subjectSearch: string;
  /** An example of a pattern. */
  readonly pattern: string;
}

export interface Game {
  readonly id: string;
  readonly name: string;
  /** For an engine, whose name would not tell a player that their game is meant. */
  readonly knownAs?: string;
  readonly wording: Wording;
  findInstallations(disk: Disk, machine: Machine): Installation[];
  /** What the path is to this game, if anything. */
  recognise(disk: Disk, path: string): SourceKind | undefined;
  /** Whether a file is plainly this game's. It settles which of several games that recognise a source gets it. */
  owns(disk: Disk, file: string): boolean;
  /** Decides the layers and their order. It reads as little as it can, and leaves the rest to each plan. */
  mount(request: MountRequest, host: LayerHost, machine: Machine): Mount;
  /** For a game that has a user directory. */
  readonly userDirectory?: UserDirectoryRule;
  /** For a game whose archives can be written. */
  readonly packing?: Packing;
  readonly hashing?: Hashing;
}

export interface UserDirectoryRule {
  /** Completes "Choose the folder that has", such as `your maps`. */
  readonly expectedContent: string;
  /** Whether `directory` has anything that the game keeps in its user directory. */
  matches(disk: Disk, directory: string): boolean;
}

export interface Installation {
  readonly title: string;
  readonly path: string;
  /** Where it was found, such as `Steam`. */
  readonly store: string;
}

/** Paths are absolute and exist. */
export interface MountRequest {
  readonly source: string;
  readonly user?: string;
  /** A name or a path. */
  readonly module?: string;
  /** The server whose content to mount: its name, address or id. */
  readonly server?: string;
  /** Mounted above all else, the last one highest. */
  readonly added: readonly string[];
  readonly codePage?: CodePage;
  /** The id of one of the mount's `variants`. */
  readonly variant?: string;
}

/** Sets of layers of which the game loads one, such as its classic and its remade art. */
export interface Variants {
  readonly title: string;
  readonly choices: readonly { readonly id: string; readonly label: string }[];
  readonly chosen: string;
}

export interface NamedPath {
  readonly name: string;
  readonly path: string;
}

/** One version of the content that a game's server hands to its players. */
export interface Server {
  readonly id: string;
  readonly name: string;
  readonly address?: string;
  /** When it was made or last used, as year-month-day. */
  readonly date?: string;
}

export interface Mount {
  readonly title: string;
  /** The lowest first. */
  readonly layers: readonly LayerPlan[];
  readonly userFolder?: string;
  readonly modules: readonly NamedPath[];
  readonly module?: NamedPath;
  /** Of those with one name, the newest is first. */
  readonly servers?: readonly Server[];
  /** The one that was asked for. */
  readonly server?: Server;
  readonly variants?: Variants;
  /** For a game whose names have folders: the layer for a file that is given by path, with the file as its first entry. */
  readonly layerAround?: (file: string) => Layer;
  /** Files that the game reads by path, outside its order. */
  readonly sideFiles: readonly NamedPath[];
  /** Guesses that the user should know of. */
  readonly notes: readonly string[];
  readonly warnings: readonly Diagnostic[];
  readonly rules: Rules;
}

export interface SubjectEntry {
  /** What to open: a resource's name, a table's row such as `appearance:6`, or a file's path. */
  readonly name: string;
  readonly label: string;
  readonly detail: string;
  /** For a table's row: the model that it names. */
  readonly resource?: string;
  /** Why it will not show. */
  readonly problem?: string;
}

export interface SubjectList {
  /** For a list of a table's rows, the word before the colon in their names. */
  readonly id: string;
  readonly title: string;
  /** What to tell the user when there are none. */
  readonly whenEmpty: string;
  names(resources: Resources): string[];
  /** May be slow, since a list is described only as far as it is looked at. */
  describe(resources: Resources, name: string): SubjectEntry;
}

export interface Explanation {
  /** Why the winner wins. */
  readonly rule: string;
  /** Resources of other types that compete for the same use, the one that the game takes first. */
  readonly rivals: readonly Copy[];
}

/** A subject put together. */
export interface Assembly {
  readonly title: string;
  readonly scene: Scene;
  /** The most useful first. */
  readonly animations: readonly ClipSummary[];
  /** The animation to open in. */
  readonly idle?: string;
  /** Takes a name from `animations`. */
  clip(name: string): Clip;
  controls(): ControlGroup[];
  /** The full list of a control that `hasMore`. */
  moreChoices(control: string): Choice[];
  remedies(): Remedy[];
  /** Options that the window opens it with. A picture takes them if it would be blank, and other commands never. */
  readonly opening?: () => Options;
  /** For something worn: how it fares on every body, of which the source may have none. */
  readonly fits?: () => Fit[];
  /** For what can be saved in the game's own formats. */
  readonly blueprints?: Blueprints;
}

/** How one mounted game reads its resources. */
export interface Rules {
  readonly subjectLists: readonly SubjectList[];
  /** The tables whose rows are subjects, by the word before the colon. */
  readonly rowLists: readonly SubjectList[];
  /** For a game that has portraits. */
  readonly portraits?: Portraits;
  /** What files refer to, beyond what assembling a subject asks for. */
  readonly references?: References;
  /** The game's own rules for `check`. */
  readonly checks?: Checks;
  /** For moving subjects between load orders, and merging tables. */
  readonly lifting?: Lifting;
  /** For turning resources into other tools' formats, for editing, and for a gallery. */
  readonly conversions?: Conversions;
  /** For files that are made of linked blocks. */
  readonly structures?: Structures;
  /** Whether a resource of this name can be assembled. */
  isSubject(name: string): boolean;
  assemble(resources: Resources, subject: string, options: Options): Assembly;
  /** Undefined when there is no better view than hexadecimal. */
  view(resources: Resources, name: string, options: Options): Content | undefined;
  /** A resource as JSON, where its view is not the best form for a script. */
  toJson(resources: Resources, name: string): unknown;
  /** `name` may lack its extension where the game's own references do. */
  explain(resources: Resources, name: string): Explanation;
}
