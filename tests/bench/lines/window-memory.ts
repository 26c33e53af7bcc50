import { setTimeout as sleep } from 'node:timers/promises';
import { DesktopApp } from '../desktop-app.js';
import type { Figure, Line } from '../line.js';
import { MemoryWatch } from '../memory-watch.js';

const LIMIT = { under: 450 };
const SETTLE_MILLISECONDS = 2000;

type Steps = (app: DesktopApp, note: (work: string) => Promise<void>) => Promise<void>;

/** One run of the app from an empty cache, so that each step also carries whatever the steps before it left behind. */
function memoryLine(name: string, about: string, steps: Steps): Line {
  return {
    name,
    about,
    run: ({ inputs }) =>
      DesktopApp.run(inputs, {}, async (app) => {
        const figures: Figure[] = [];
        const watch = new MemoryWatch(app.pid);
        await app.untilListed();
        await steps(app, async (work) => {
          await sleep(SETTLE_MILLISECONDS);
          watch.expectAlone();
          const reference = { name: 'settled', value: watch.sample() };
          figures.push({ work: `App's peak: ${work}`, unit: 'MB', ours: watch.takePeak(), reference, aim: LIMIT });
        }).finally(() => watch.stop());
        return figures;
      }),
  };
}

/** The knight is paused, as in software an animation would leave the work little of the processor. */
function besideKnight(name: string, about: string, steps: Steps): Line {
  return memoryLine(name, `the app's memory, beside the knight, ${about}`, async (app, note) => {
    await app.setPlaying(false);
    await app.show('knight.utc');
    await steps(app, note);
  });
}

export const WINDOW_MEMORY_LINES = [
  memoryLine('memory', "the app's memory as it indexes, plays and makes thumbnails", async (app, note) => {
    await note('indexing');
    await app.show('knight.utc');
    await sleep(SETTLE_MILLISECONDS);
    await note('the knight playing');
    await app.search('copy');
    await note(`${await app.fillGallery()} thumbnails`);
  }),
  memoryLine('level', "the app's memory over 200 creatures", async (app, note) => {
    await app.search('copy');
    await note('0 creatures');
    for (const count of [50, 100, 150, 200]) {
      await app.setPlaying(false);
      await app.showNext(50);
      await app.setPlaying(true);
      await note(`${count} creatures`);
    }
  }),
  memoryLine('jobs', "the app's memory as it exports and checks", async (app, note) => {
    await app.search('copy');
    await app.askToExport(12);
    await app.confirmExport(12);
    await note('exporting 12 creatures');
    await app.check(10_000);
    await note('10 s of checking everything');
    await app.show('knight.utc');
    await app.search('copy');
    await app.askToExport(12);
    await app.confirmExport(12);
    await note('exporting while the knight plays');
    await app.check(10_000);
    await note('10 s of checking while it plays');
  }),
  besideKnight('tools', 'as it lifts, makes a site, compares and shows a table', async (app, note) => {
    await app.ask('lift', { subjects: ['knight.utc'], into: 'cep', isDryRun: true, onConflict: 'refuse' });
    await note('lifting the knight into another module');
    await app.makeSite(30_000);
    await note('30 s of making a gallery site');
    await app.compareWith('cep');
    await note('comparing two modules');
    await app.showTable('appearance.2da');
    await note('showing appearance.2da');
  }),
  {
    ...besideKnight('lists', 'as it exports and extracts everything', async (app, note) => {
      await app.runOnAll('Export all', 60_000);
      await note('a minute of exporting everything');
      await app.runOnAll('Extract all');
      await note('extracting everything');
    }),
    isOnlyByName: true,
  },
  {
    ...besideKnight('passes', 'as it checks everything and finds what uses what', async (app, note) => {
      await app.check();
      await note('checking everything');
      await app.ask('surveyUses', undefined);
      await note('finding what uses what');
    }),
    isOnlyByName: true,
  },
];
