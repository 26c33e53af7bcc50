import { messageOf } from '../../../src-shared/bytes/format-error.js';
import type { RgbaImage } from '../../../src-shared/image/image.js';
import type { Clip, Scene } from '../../../src-shared/scene/scene.js';
import type { Shot } from '../../../src-shared/staging.js';
import { BROWSER_VARIABLE, findBrowsers, type Browser } from './browsers.js';
import { DrawingPage } from './drawing-page.js';

export interface DarkroomSettings {
  /** To try in turn. By default, those found on the machine. */
  readonly browsers?: readonly Browser[];
  /** Seconds until a silent browser is taken to be stuck. A picture gets as much again per million pixels. */
  readonly patience?: number;
}

const ADVICE =
  'Install Chromium, Chrome or Edge (on Debian: apt install chromium), ' +
  `or set ${BROWSER_VARIABLE} to the path of one that works`;

/** Draws with the window's own renderer, in a browser that needs no display. */
export class Darkroom {
  private queue: Promise<unknown> = Promise.resolve();
  private isClosed = false;

  private constructor(
    readonly browser: Browser,
    private page: DrawingPage,
    private readonly patience: number,
  ) {}

  /** Uses the first browser that can draw. With none, the error says what to install. */
  static async open({ browsers = findBrowsers(), patience = 60 }: DarkroomSettings = {}): Promise<Darkroom> {
    const failures: string[] = [];
    for (const browser of browsers) {
      try {
        return new Darkroom(browser, await DrawingPage.open(browser, patience), patience);
      } catch (error) {
        failures.push(`${browser.program} cannot draw: ${messageOf(error)}`);
      }
    }
    if (failures.length === 0) failures.push('Drawing needs Electron or a browser, and neither was found');
    throw new Error(`${failures.join('.\n')}.\n${ADVICE}.`);
  }

  /** Calls take their turn. A crash fails only the picture in hand, and the next one starts the browser again. */
  photograph(scene: Scene, clip: Clip | undefined, shot: Shot): Promise<RgbaImage> {
    const picture = this.queue.then(() => this.draw(scene, clip, shot));
    this.queue = picture.catch(() => undefined);
    return picture;
  }

  /** Pictures that are not finished fail. */
  async close(): Promise<void> {
    this.isClosed = true;
    await this.page.close();
    // The browser may have been starting again.
    await this.queue;
    await this.page.close();
  }

  private async draw(scene: Scene, clip: Clip | undefined, shot: Shot): Promise<RgbaImage> {
    try {
      if (!this.page.isAlive && !this.isClosed) {
        await this.page.close();
        this.page = await DrawingPage.open(this.browser, this.patience);
      }
      if (this.isClosed) throw new Error('it was closed');
      return await this.page.draw(scene, clip, shot, this.patience * (1 + (shot.width * shot.height) / 1e6));
    } catch (error) {
      throw new Error(`${this.browser.program} could not draw it: ${messageOf(error)}`, { cause: error });
    }
  }
}
