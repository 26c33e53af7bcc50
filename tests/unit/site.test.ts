import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Darkroom } from '../../src-main/hosts/darkroom/darkroom.js';
import { PageDarkroom } from '../../src-main/toolkit/convert/page-darkroom.js';
import { chooseEntries, countEntries } from '../../src-main/toolkit/convert/site-entries.js';
import { makeSite } from '../../src-main/toolkit/convert/site.js';
import { CONVERT_TASKS } from '../../src-main/toolkit/convert/tasks.js';
import { GAME, pieces } from '../support/game-files.js';
import { makeFolder, open } from '../support/workspace.js';

// The test that draws, and opens the page, is in e2e/convert.spec.ts.

const added = makeFolder(pieces('pfo0_head120', 'pmh2_chest007'));
const stock = pieces('pmh0_head001', 'pmh0_chest002', 'pmh2_chest002', 'pmh0_chest12', 'helm_003', 'c_wings');
const session = await open({ source: makeFolder({ ...GAME, ...stock }), added: [added] });

async function outline(limits: Parameters<typeof chooseEntries>[1]) {
  return Object.fromEntries(
    (await chooseEntries(session, limits)).map(({ title, entries }) => [
      title,
      entries.map(({ number, label, group, problem }) =>
        [number, label, group, problem].filter((each) => each !== undefined).join(' / '),
      ),
    ]),
  );
}

test('a gallery has each creature, head and part once, with its number', async () => {
  expect(await outline({})).toEqual({
    Creatures: ['0 / Human', '1 / Half orc', '2 / Beast', '3 / Shiny beast', '4 / Winged giant'],
    Heads: ['120 / Head / Half orc, female', '1 / Head / Human, male'],
    Parts: ['2 / Chest / Human, male', '7 / Chest / Human, male'],
    Helmets: ['3 / Helmet'],
    Wings: ['1 / Row 1'],
    Tails: ['1 / Row 1 / c_tail.mdl is missing'],
  });
});

test('it is limited by layer, by pattern and by section', async () => {
  expect(await outline({ layer: added, sections: ['heads'] })).toEqual({ Heads: ['120 / Head / Half orc, female'] });
  expect(await outline({ patterns: ['shiny*', 'helm_*'] })).toEqual({
    Creatures: ['3 / Shiny beast'],
    Helmets: ['3 / Helmet'],
  });
  await expect(outline({ layer: 'absent.hak' })).rejects.toThrow(/absent.hak: there is no such layer/);
  await expect(outline({ sections: ['hats'] })).rejects.toThrow(/no such section.*creatures, blueprints, heads/);
});

test('only what can be drawn is counted', async () => {
  expect(await countEntries(session, { sections: ['heads', 'tails'] })).toEqual([
    { title: 'Heads', count: 2 },
    { title: 'Tails', count: 0 },
  ]);
});

test('with no browser it says what to install, and writes nothing', async () => {
  const folder = makeFolder();
  await expect(
    makeSite(session, { folder, onConflict: 'refuse' }, {}, () => Darkroom.open({ browsers: [] })),
  ).rejects.toThrow(/Install Chromium/);
  expect(fs.readdirSync(folder)).toEqual([]);
});

test("somebody's page is not replaced unasked", async () => {
  const folder = makeFolder({ 'index.html': 'mine' });
  expect(await makeSite(session, { folder, onConflict: 'refuse' })).toMatchObject({ exists: true });
});

test("a page's pictures and failures go to the right entries", async () => {
  const [folder, page] = [makeFolder(), new PageDarkroom('ticket')];
  const request = { folder, onConflict: 'refuse' as const, sections: ['heads', 'helmets'], size: 1 };
  const site = CONVERT_TASKS.makeSite(session, { request, page }, {});
  expect(await page.next()).toMatchObject({ scene: { name: 'pfo0_head120' }, shot: { width: 1, height: 1 } });
  await page.next('no WebGL');
  await page.next(Uint8Array.of(1, 2, 3, 255));
  expect(await page.next(new Uint8Array(8))).toBeNull();
  expect(await site).toMatchObject({
    pictures: 1,
    isCancelled: false,
    failures: [{ error: 'pfo0_head120.mdl: no WebGL' }, { error: expect.stringMatching(/helm_003.*another size/) }],
  });
  expect(fs.readdirSync(`${folder}/pictures`)).toEqual(['pmh0_head001-mdl.png']);
});

test.each(['heads', 'helmets'])(
  'a page that stops drawing the %s ends the job, and the old page stays',
  async (section) => {
    const folder = makeFolder({ 'index.html': 'whole' });
    const request = { folder, onConflict: 'replace' as const, sections: [section] };
    expect(await CONVERT_TASKS.makeSite(session, { request, page: new PageDarkroom('ticket', 1) }, {})).toMatchObject({
      isCancelled: true,
      failures: [{ error: expect.stringContaining('stopped drawing') }],
    });
    expect(fs.readFileSync(`${folder}/index.html`, 'utf8')).toBe('whole');
  },
);
