import { FormatError } from '../../../src-shared/bytes/format-error.js';
import type { Breach, Outcome, Trial } from '../trial.js';

const RAW_ERRORS: readonly unknown[] = [TypeError, RangeError, ReferenceError];
const FILE = /\w[./]\w/;
/** Text that a missing value has leaked into. Zod says "received undefined" on purpose. */
const LEAK = /\[object Object\]|(?<!received )\bundefined\b/;

let current: Witness | undefined;

function placeOf({ stack = '' }: Error) {
  const frames = stack.split('\n').filter((line) => /^\s+at /.test(line) && !line.includes('witness.'));
  return frames.slice(0, 6).join('\n');
}

/** Notes what happens in one trial. */
export class Witness implements Outcome {
  readonly breaches: Breach[] = [];
  readonly messages: string[] = [];
  results = 0;

  constructor(
    readonly trial: Trial,
    /** An error must name one of these. */
    private readonly fileNames: readonly string[],
  ) {}

  /** One thing that a user does. If it fails, it must say which file is at fault. */
  async step<Result>(subject: string, run: () => Result | Promise<Result>) {
    try {
      return await run();
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      this.hear(error.message);
      const text = error.message.toLowerCase();
      const isNamed =
        (error instanceof FormatError && FILE.test(error.diagnostic.resource ?? '')) ||
        [subject, ...this.fileNames].some((name) => text.includes(name.toLowerCase()));
      if (!isNamed && !isRaw(error)) this.breach('unnamed error', error.message, placeOf(error));
      return undefined;
    }
  }

  hear(...messages: readonly string[]) {
    for (const message of messages) {
      if (LEAK.test(message)) this.breach('unsound result', `a message reads: ${message}`);
      this.messages.push(message.slice(0, 500));
    }
  }

  /** Counts a result, and what is wrong with it. */
  judge(flaws: Iterable<string> = []) {
    this.results++;
    for (const flaw of flaws) this.breach('unsound result', flaw);
  }

  breach(kind: Breach['kind'], message: string, where?: string) {
    if (!this.breaches.some((known) => known.message === message)) this.breaches.push({ kind, message, where });
  }
}

/** The language's own, or a library's. */
function isRaw(error: Error) {
  if (RAW_ERRORS.includes(error.constructor)) return true;
  return error.constructor === Error && placeOf(error).split('\n')[0]!.includes('node_modules');
}

export function attend(witness: Witness | undefined) {
  current = witness;
}

/**
 * The product turns most errors into warnings, so a raw one would pass unseen. But whatever handles an error first asks
 * what class it is of, and that question can be overheard.
 */
export function overhearErrors() {
  const isInstance = Function.prototype[Symbol.hasInstance];
  const seen = new WeakSet<object>();
  const overhear = function (this: unknown, value: Error) {
    if (isInstance.call(Error, value) && isRaw(value) && !seen.has(value)) {
      seen.add(value);
      const where = placeOf(value);
      // A library's decompressor may fail as it likes, and its caller words that.
      const isLibrary = /node_modules[/\\](fzstd|pako)/.test(where) && !where.split('\n')[0]!.includes('src-shared');
      if (!isLibrary) current?.breach('raw error', `${value.name}: ${value.message}`, where);
    }
    return isInstance.call(this, value);
  };
  Object.defineProperty(Error, Symbol.hasInstance, { value: overhear });
}

/**
 * The cage's bundle calls this for each new array. The system hands out untouched memory for nothing, so a cap on
 * memory alone would miss a false count.
 */
export function allocate(kind: Uint8ArrayConstructor, ...parameters: [number]) {
  const size = typeof parameters[0] === 'number' ? parameters[0] * (kind.BYTES_PER_ELEMENT ?? 1) : 0;
  if (!current || !(size > current.trial.largestArray)) return new kind(...parameters);
  const refusal = new FormatError('The fuzzer', `${size} bytes for one ${kind.name}`);
  current.breach('allocation', `${size} bytes for one ${kind.name}`, placeOf(refusal));
  throw refusal;
}
