import type {
  Chooser,
  Lifted,
  Lifting,
  LiftSubject,
  LiftTarget,
  MergedTable,
  Pace,
  StoredCopy,
} from '../../lifting.js';
import type { Resources } from '../../resources.js';
import { Library, type Locale } from '../library.js';
import { writeErf } from '../writers/erf-writer.js';
import { lift } from './lift.js';
import { merge } from './merge.js';
import { refusal } from './subjects.js';
import { findUserDirectory } from './user-directory.js';

/** The game reads an archive's offsets as signed numbers. */
const LARGEST_HAK = 2 ** 31 - 1;

export function createLifting(locale: Locale): Lifting {
  return new HakLifting(locale);
}

class HakLifting implements Lifting {
  readonly archiveExtension = 'hak';
  readonly tableExtension = '2da';
  readonly advice = "Put it in your hak folder, and at the top of the module's list of HAKs";
  readonly incompleteLoadOrderCodes = ['missing-hak', 'unreadable-module-info'];
  readonly findUserDirectory = findUserDirectory;
  readonly refusal = refusal;

  constructor(private readonly locale: Locale) {}

  lift(source: Resources, subjects: readonly LiftSubject[], target: LiftTarget, pace: Pace): Promise<Lifted> {
    if (!(target.lifting instanceof HakLifting)) throw new TypeError('target.lifting belongs to another game');
    const targetLibrary = new Library(target.resources, target.lifting.locale);
    return lift(new Library(source, this.locale), targetLibrary, subjects, target, pace);
  }

  pack(files: Lifted['files']): Uint8Array {
    const size = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
    if (size > LARGEST_HAK)
      throw new Error('These subjects need more than the 2 GB that a HAK can hold. Lift fewer at a time');
    return writeErf('HAK', files);
  }

  merge(copies: readonly StoredCopy[], choose: Chooser): MergedTable {
    return merge(copies, choose, this.locale);
  }
}
