import type http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { DARKROOM_PAGE, DARKROOM_ROUTES, type Answer, type Order } from '../../../src-shared/darkroom.js';
import type { RgbaImage } from '../../../src-shared/image/image.js';
import type { Clip, Scene } from '../../../src-shared/scene/scene.js';
import type { Shot } from '../../../src-shared/staging.js';
import { decodeWire } from '../../../src-shared/wire.js';
import { listenOnLoopback, sendPageFile, sendValue, startEventStream, type Loopback } from '../loopback.js';
import { BrowserProcess } from './browser-process.js';
import type { Browser } from './browsers.js';

/** The darkroom's page in one run of a browser. It takes one order at a time. */
export class DrawingPage {
  private loopback?: Loopback;
  private process?: BrowserProcess;
  /** The page's request for its next order. */
  private waiting?: http.ServerResponse;
  private onAnswer?: (answer: Answer) => void;
  private lastScene?: Scene;
  private failure?: string;

  /** Fails with the reason why this browser cannot draw. */
  static async open(browser: Browser, seconds: number): Promise<DrawingPage> {
    const page = new DrawingPage();
    try {
      page.loopback = await listenOnLoopback(0, (...exchange) => page.respond(...exchange));
      page.process = new BrowserProcess(browser, page.loopback.address + DARKROOM_PAGE);
      void page.process.ended.then((reason) => page.fail(reason));
      await page.nextAnswer(seconds);
      return page;
    } catch (error) {
      await page.close();
      throw error;
    }
  }

  get isAlive(): boolean {
    return this.failure === undefined;
  }

  async draw(scene: Scene, clip: Clip | undefined, shot: Shot, seconds: number): Promise<RgbaImage> {
    const order: Order = { scene: scene === this.lastScene ? undefined : scene, clip, shot };
    sendValue(this.waiting!, order);
    this.lastScene = scene;
    return (await this.nextAnswer(seconds))!;
  }

  async close(): Promise<void> {
    this.fail('it was closed');
    this.loopback?.close();
    await this.process?.close();
  }

  private async nextAnswer(seconds: number): Promise<RgbaImage | undefined> {
    const timer = setTimeout(() => this.fail(`it gave no answer in ${Math.round(seconds)} seconds`), seconds * 1000);
    const answer = await new Promise<Answer>((resolve) => (this.onAnswer = resolve));
    clearTimeout(timer);
    if (!('error' in answer)) return answer.image;
    // A page that could not draw may have lost its GPU process, so it is not used again.
    this.fail(answer.error);
    throw new Error(answer.error);
  }

  private fail(reason: string): void {
    this.failure ??= reason;
    this.onAnswer?.({ error: this.failure });
  }

  private async respond(route: string, request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    if (route === DARKROOM_ROUTES.lifeline) startEventStream(response.on('close', () => this.fail('it crashed')));
    else if (route === DARKROOM_ROUTES.exchange && request.method === 'POST') {
      const answer = decodeWire(await buffer(request)) as Answer;
      this.waiting = response;
      this.onAnswer?.(answer);
    } else await sendPageFile(response, route);
  }
}
