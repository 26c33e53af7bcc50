import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { countDrawing } from '../../e2e/drawing.js';
import { DesktopApp } from '../desktop-app.js';
import type { Figure, Line, Settings } from '../line.js';
import { interleave, median } from '../measure.js';

/** A dragon. */
const HEAVY_MODEL = 'c_drgshad';
const SCROLLED_FRAMES = 200;

const launch: Line = {
  name: 'launch',
  about: 'from starting the app to a list with rows in it',
  async run({ inputs, rounds = 3 }) {
    const filled = inputs.emptyFolder();
    const timeLaunch = async (home: string): Promise<number> => {
      const start = performance.now();
      return DesktopApp.run(inputs, { home }, async (app) => {
        await app.untilListed();
        return performance.now() - start;
      });
    };
    await timeLaunch(filled);
    const { empty, cached } = await interleave(
      { rounds, warmUps: 0 },
      { empty: () => timeLaunch(inputs.emptyFolder()), cached: () => timeLaunch(filled) },
    );
    return [
      { work: 'Launch to a usable list, empty cache', unit: 'ms', ours: median(empty) },
      { work: 'The same, cached', unit: 'ms', ours: median(cached) },
    ];
  },
};

interface TraceEvent {
  readonly name: string;
  readonly pid: number;
  readonly tid: number;
  /** In microseconds, by the wall and by the thread's own clock. */
  readonly dur?: number;
  readonly tdur?: number;
  readonly args: { readonly name?: string };
}

const THREADS = { page: 'CrRendererMain', "Electron's main thread": 'CrBrowserMain' };

/** Chromium's own trace has every task of every thread, however short. */
async function longestTasks(
  app: DesktopApp,
  settings: Settings,
  doing: string,
  work: () => Promise<unknown>,
): Promise<Figure[]> {
  const file = path.join(settings.inputs.emptyFolder(), 'trace.json');
  await app.electron.evaluate(({ contentTracing }) =>
    contentTracing.startRecording({ included_categories: ['toplevel'], excluded_categories: ['*'] }),
  );
  // Starting to trace is a long task itself.
  await sleep(300);
  await work();
  await app.electron.evaluate(({ contentTracing }, to) => contentTracing.stopRecording(to), file);
  const { traceEvents } = JSON.parse(fs.readFileSync(file, 'utf8')) as { traceEvents: TraceEvent[] };
  return Object.entries(THREADS).map(([label, threadName]) => {
    const thread = traceEvents.find(({ name, args }) => name === 'thread_name' && args.name === threadName);
    if (!thread) throw new Error(`The trace has no thread ${threadName}`);
    const longest = traceEvents
      .filter(({ pid, tid }) => pid === thread.pid && tid === thread.tid)
      .reduce((most, { dur = 0, tdur = 0 }) => Math.max(most, settings.clock === 'wall' ? dur : tdur), 0);
    return { work: `Longest task while ${doing}: ${label}`, unit: 'ms', ours: longest / 1000 };
  });
}

/** Jobs share the workbench's thread with the page's requests. */
async function longestWait(app: DesktopApp, doing: string, work: Promise<unknown>): Promise<Figure> {
  const progress = { isDone: false };
  const ended = work.finally(() => (progress.isDone = true));
  let longest = 0;
  while (!progress.isDone) {
    const start = performance.now();
    await app.ask('startUp', undefined);
    longest = Math.max(longest, performance.now() - start);
    await sleep(20);
  }
  await ended;
  return { work: `Longest wait for the workbench while ${doing}`, unit: 'ms', ours: longest };
}

const tasks: Line = {
  name: 'tasks',
  about: "the window's longest task while it indexes, makes thumbnails and exports",
  run: (settings) =>
    DesktopApp.run(settings.inputs, { opens: false }, async (app) => {
      await app.untilWelcomed();
      const figures = await longestTasks(app, settings, 'indexing', () => app.openRecent());
      await app.search('copy');
      await app.untilLabelsRead();
      figures.push(...(await longestTasks(app, settings, 'making thumbnails', () => app.fillGallery())));
      await app.leaveGallery();
      await app.askToExport(12);
      figures.push(...(await longestTasks(app, settings, 'exporting', () => app.confirmExport(12))));
      await app.page.locator('.listing-footer button').last().click();
      figures.push(await longestWait(app, 'exporting', app.confirmExport(12)));
      figures.push(await longestWait(app, 'checking', app.check(10_000)));
      return figures;
    }),
};

const frames: Line = {
  name: 'frames',
  about: 'draw calls, and the frames of a still viewport',
  run: ({ inputs }) =>
    DesktopApp.run(inputs, {}, async (app) => {
      const takeCount = await countDrawing(app.page);
      await app.untilListed();
      const figures: Figure[] = [];
      for (const name of ['knight.utc', HEAVY_MODEL]) {
        await app.show(name);
        await takeCount();
        await sleep(2000);
        const count = await takeCount();
        figures.push({ work: `Draw calls a frame: ${name}`, unit: '', ours: count.calls / count.frames });
      }
      await app.page.locator('.stage').press(' ');
      await sleep(1000);
      await takeCount();
      await sleep(3000);
      return [
        ...figures,
        { work: 'Frames in 3 s while paused', unit: '', ours: (await takeCount()).frames, aim: { under: 1 } },
      ];
    }),
};

/** Runs in the page. Gives the milliseconds between frames. */
async function scroll(count: number): Promise<number[]> {
  const listing = document.querySelector('#listing')!;
  const times: number[] = [];
  while (times.length <= count) {
    listing.scrollTop += 60;
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, at) => time - times[at]!);
}

const gallery: Line = {
  name: 'gallery',
  about: 'filling the window with thumbnails, and scrolling them',
  async run({ inputs }) {
    const home = inputs.emptyFolder();
    const figures: Figure[] = [];
    for (const cache of ['empty cache', 'after a restart']) {
      await DesktopApp.run(inputs, { home }, async (app) => {
        await app.search('copy');
        await app.untilLabelsRead();
        const start = performance.now();
        const count = await app.fillGallery();
        figures.push({ work: `${count} thumbnails, ${cache}`, unit: 'ms', ours: performance.now() - start });
        const gaps = await app.page.evaluate(scroll, SCROLLED_FRAMES);
        figures.push({ work: 'Then between frames, scrolling 60 pixels each', unit: 'ms', ours: median(gaps) });
      });
    }
    return figures;
  },
};

export const WINDOW_SPEED_LINES = [launch, tasks, frames, gallery];
