import type { WholeOrder } from '../../../src-shared/darkroom.js';
import type { RgbaImage } from '../../../src-shared/image/image.js';
import type { Clip, Scene } from '../../../src-shared/scene/scene.js';
import type { Shot } from '../../../src-shared/staging.js';

const PATIENCE_MILLISECONDS = 120_000;

/** Has the window's own page draw, one picture at a time. The page comes for each. */
export class PageDarkroom {
  private readonly loss = new AbortController();
  /** Aborts when the page has stopped answering, as after it crashed. */
  readonly whenLost = this.loss.signal;
  private untaken?: WholeOrder;
  private waitingPage?: (order: WholeOrder | null) => void;
  private onDrawn?: (drawn: Uint8Array | string) => void;

  constructor(
    readonly ticket: string,
    private readonly patience = PATIENCE_MILLISECONDS,
  ) {}

  async photograph(scene: Scene, clip: Clip | undefined, shot: Shot): Promise<RgbaImage> {
    const timer = setTimeout(() => {
      this.loss.abort();
      this.onDrawn?.('The window stopped drawing');
    }, this.patience);
    const drawn = await new Promise<Uint8Array | string>((resolve) => {
      this.onDrawn = resolve;
      this.untaken = { scene, clip, shot };
      this.handOver();
    });
    clearTimeout(timer);
    if (typeof drawn === 'string') throw new Error(drawn);
    const { width, height } = shot;
    if (drawn.length !== width * height * 4) throw new Error('The window drew it at another size');
    return { width, height, pixels: drawn };
  }

  next(drawn?: Uint8Array | string): Promise<WholeOrder | null> {
    if (drawn !== undefined) this.onDrawn?.(drawn);
    return new Promise((resolve) => {
      this.waitingPage = resolve;
      this.handOver();
    });
  }

  close(): void {
    this.waitingPage?.(null);
  }

  private handOver(): void {
    if (!this.untaken || !this.waitingPage) return;
    this.waitingPage(this.untaken);
    this.untaken = this.waitingPage = undefined;
  }
}
