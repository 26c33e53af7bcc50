import { setImmediate as yieldToEvents } from 'node:timers/promises';

const SLICE_MILLISECONDS = 8;

/** Cuts long work into slices, with room between them for the window's requests. */
export class Slices {
  private end: number;

  constructor(firstMilliseconds = SLICE_MILLISECONDS) {
    this.end = performance.now() + firstMilliseconds;
  }

  get isOver(): boolean {
    return performance.now() > this.end;
  }

  async next(): Promise<void> {
    await yieldToEvents();
    this.end = performance.now() + SLICE_MILLISECONDS;
  }
}
