import type { Diagnostic } from '../../../diagnostics/diagnostic.js';
import type { LeftBehind, LiftTarget } from '../../lifting.js';
import type { BodyType } from '../creature/body-type.js';
import { diagnoseRow, withRuleId } from '../formats/two-da-rows.js';
import type { TwoDa } from '../formats/two-da.js';
import type { Library } from '../library.js';
import type { Demands } from './demands.js';
import type { TableEdit } from './table-edit.js';

/** What stays the same from one try at a lift to the next. */
export interface Sides {
  readonly source: Library;
  readonly target: Library;
  readonly into: LiftTarget;
  readonly demands: Demands;
  /** The bodies that armour and cloaks are carried for. */
  readonly wearers: readonly BodyType[];
  /** By skeleton, the models of its chain that stay the target's own. */
  readonly chains: Map<string, string[]>;
  /** By unit, how many of its names are known to clash. */
  readonly rejected: Map<string, number>;
}

/** One try at a lift: all that has been decided so far. */
export class Move {
  readonly files = new Map<string, Uint8Array>();
  /** The source's name of each file that has another in the target, by that other. */
  readonly renamed = new Map<string, string>();
  /** The source's files that are accounted for, whether or not they had to be copied. */
  readonly covered = new Set<string>();
  readonly tables = new Map<string, TableEdit | undefined>();
  /** By table and row of the source, the row in the target. */
  readonly rows = new Map<string, number>();
  /** By unit, its name or number in the target. */
  readonly settled = new Map<string, string>();
  /** The units being settled, and whether a file has already been given the name that each is trying. */
  readonly open = new Map<string, { name: string; isRelied: boolean }>();
  /** By slot and new number, the number in the source. */
  readonly numbers = new Map<string, number>();
  readonly notes = new Set<string>();
  readonly warnings: Diagnostic[] = [];
  /** Whether a name changed after a file had been given it, which only a cycle can cause. It takes another try. */
  isStale = false;
  private readonly left = new Map<string, LeftBehind>();

  constructor(readonly sides: Sides) {}

  get notCarried(): LeftBehind[] {
    return [...this.left.values()];
  }

  leave(name: string, reason: string): void {
    this.left.set(`${name} ${reason}`, { name, reason });
  }

  /** For a file that the game finds by a fixed name, and that is not the same in the target. */
  leaveShared(file: string, isInTarget: boolean): void {
    const outcome = isInTarget ? "The target's copy differs, and is used instead" : 'The target lacks it';
    this.leave(file, `${outcome}. It is shared with other creatures, under a name that cannot change`);
  }

  /** Warns of a source row whose cells do not match its columns. It is carried as the game reads it. */
  validateRow(table: TwoDa, row: number): void {
    const diagnostic = diagnoseRow(table, row);
    if (diagnostic) this.warnings.push(withRuleId(diagnostic));
  }
}
