import { LRUCache } from 'lru-cache';
import type { Input, Output } from '../../src-shared/api.js';
import type { DrawnThumbnail, Sitter, ThumbnailResult } from '../../src-shared/api/thumbnails.js';
import { messageOf } from '../../src-shared/bytes/format-error.js';
import type { Subject } from '../../src-shared/requests.js';

const MOST_REMEMBERED = 600;
/** Few enough that a preview never waits long behind a look in the cache. */
const MOST_PER_REQUEST = 16;
/** One subject is assembled while another is drawn. */
const MOST_UNDER_WAY = 2;

/** What the queue needs of the workbench and the page. */
export interface ThumbnailMeans {
  find(subjects: Subject[]): Promise<Output<'findThumbnails'>>;
  prepare(subject: Subject): Promise<Output<'prepareThumbnail'>>;
  draw(sitter: Sitter): Promise<DrawnThumbnail>;
  keep(input: Input<'keepThumbnail'>): Promise<void>;
  /** Resolves when work would not get in the user's way. */
  lull(): Promise<void>;
}

interface Wish {
  readonly key: string;
  readonly subject: Subject;
  readonly listeners: Set<() => void>;
  rank: number;
  step: 'find' | 'make' | 'busy' | 'done';
}

/** A subject as text, which stays the same from one render to the next. */
export function thumbnailKey({ name, copy = 0, options = {} }: Subject): string {
  return JSON.stringify({ name, copy, options });
}

/** Gets the thumbnails that are wanted now, for one opening of a source. Cached ones never wait for new ones. */
export class ThumbnailQueue {
  private readonly results = new LRUCache<string, { revision: number; result: ThumbnailResult }>({
    max: MOST_REMEMBERED,
  });
  private readonly wishes = new Map<string, Wish>();
  private revision = 0;
  private isFinding = false;
  private underWay = 0;
  private drawing: Promise<unknown> = Promise.resolve();

  constructor(private readonly means: ThumbnailMeans) {}

  /** After files change, this is the old one until the new one is ready. */
  resultFor(key: string): ThumbnailResult | undefined {
    return this.results.get(key)?.result;
  }

  /** Higher ranks are served first. Returns a function that takes the wish back. */
  want(key: string, rank: number, onResult: () => void): () => void {
    const subject = JSON.parse(key) as Subject;
    const step = this.results.get(key)?.revision === this.revision ? 'done' : 'find';
    const wish = this.wishes.get(key) ?? { key, subject, listeners: new Set(), rank, step };
    wish.rank = Math.max(wish.rank, rank);
    wish.listeners.add(onResult);
    this.wishes.set(key, wish);
    // A screenful arrives together, and is asked for together.
    queueMicrotask(() => this.advance());
    return () => {
      wish.listeners.delete(onResult);
      if (wish.listeners.size === 0 && this.wishes.get(key) === wish) this.wishes.delete(key);
    };
  }

  /** Call it when files have changed. */
  revise(): void {
    this.revision++;
    for (const wish of this.wishes.values()) wish.step = 'find';
    this.advance();
  }

  private waitingTo(step: Wish['step']): Wish[] {
    return [...this.wishes.values()].filter((wish) => wish.step === step).toSorted((a, b) => b.rank - a.rank);
  }

  private advance(): void {
    if (!this.isFinding && this.waitingTo('find').length > 0) void this.findSome();
    if (this.underWay < MOST_UNDER_WAY && this.waitingTo('make').length > 0) void this.makeNext();
  }

  private async findSome(): Promise<void> {
    const { revision } = this;
    const wishes = this.waitingTo('find').slice(0, MOST_PER_REQUEST);
    this.isFinding = true;
    // If the cache cannot be asked, making them will tell why.
    const found = await this.means.find(wishes.map(({ subject }) => subject)).catch(() => null);
    this.isFinding = false;
    for (const [at, wish] of revision === this.revision ? wishes.entries() : []) {
      const result = found?.[at];
      if (result) this.settle(wish.key, result);
      else if (wish.step === 'find') wish.step = 'make';
    }
    this.advance();
  }

  private async makeNext(): Promise<void> {
    this.underWay++;
    await this.means.lull();
    const [wish] = this.waitingTo('make');
    if (wish) {
      const { revision } = this;
      wish.step = 'busy';
      this.advance();
      const isWanted = (): boolean => revision === this.revision && this.wishes.get(wish.key) === wish;
      const result = await this.make(wish.subject, isWanted).catch((error: unknown) => {
        return { kind: 'failure', reason: messageOf(error) } as const;
      });
      if (result && revision === this.revision) this.settle(wish.key, result);
    }
    this.underWay--;
    this.advance();
  }

  private async make(subject: Subject, isWanted: () => boolean): Promise<ThumbnailResult | null> {
    const prepared = await this.means.prepare(subject);
    if (prepared?.kind !== 'sitter') return prepared;
    const turn = this.drawing.then(async () => {
      await this.means.lull();
      return isWanted() ? this.means.draw(prepared) : null;
    });
    this.drawing = turn.catch(() => undefined);
    const drawn = await turn;
    // A picture that cannot be kept is still good to show.
    if (drawn) this.means.keep({ ticket: prepared.ticket, drawn }).catch(() => undefined);
    return drawn;
  }

  private settle(key: string, result: ThumbnailResult): void {
    this.results.set(key, { revision: this.revision, result });
    const wish = this.wishes.get(key);
    if (!wish) return;
    wish.step = 'done';
    for (const listener of wish.listeners) listener();
  }
}
