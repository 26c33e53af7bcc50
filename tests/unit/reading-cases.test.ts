import fs from 'node:fs';
import { expect, test } from 'vitest';
import { assemble } from '../../src-main/workbench/assemble.js';
import { inspect } from '../../src-main/workbench/inspect.js';
import { runJob } from '../../src-main/workbench/jobs.js';
import { localisedField, readGff } from '../../src-shared/games/nwn/formats/gff.js';
import { readTlk } from '../../src-shared/games/nwn/formats/tlk.js';
import { readTwoDa } from '../../src-shared/games/nwn/formats/two-da.js';
import { writeTlk } from '../../src-shared/games/nwn/writers/tlk-writer.js';
import { BLUE, bioWareDds, flatTga, GREEN, imageOf, pixelsOf, RED, RED_BLOCK, triangleModel } from '../support/art.js';
import { bytesOf, copyTexts, gff, hak, keyed, mod, openInstall, textOf, withWord } from '../support/installs.js';
import { makeFolder, open } from '../support/workspace.js';

// Inputs that have broken other tools.

const openHak = (bytes: Uint8Array) => open({ source: `${makeFolder({ 'odd.hak': bytes })}/odd.hak` });
const table = (text: string) => readTwoDa(bytesOf(text), 'table.2da');

test('an archive entry with no name is listed by its index, and the others read', async () => {
  const session = await openHak(hak({ 'a.nss': 'named', '.txt': 'nameless' }));
  expect(textOf(session, 'a.nss')).toBe('named');
  expect(textOf(session, 'entry-1.txt')).toBe('nameless');
  expect(session.warnings).toMatchObject([
    { code: 'unnamed-entry', layer: 'odd.hak', data: { names: ['entry-1.txt'] } },
  ]);
});

test('of two entries that differ only in case the first wins, and extracting both loses neither', async () => {
  const session = await openHak(hak({ 'aa.txt': 'first', 'Aa.txt': 'second' }));
  expect(copyTexts(session, 'aa.txt')).toEqual(['first', 'second']);
  expect(session.warnings).toMatchObject([{ code: 'duplicate-entry', layer: 'odd.hak', data: { names: ['aa.txt'] } }]);

  const folder = makeFolder();
  const targets = [0, 1].map((copy) => ({ name: 'aa.txt', copy }));
  await runJob(session, { kind: 'extract', folder, onConflict: 'replace', targets });
  const written = fs.readdirSync(folder).map((name) => fs.readFileSync(`${folder}/${name}`, 'utf8'));
  expect(written.toSorted()).toEqual(['first', 'second']);
});

test('a key that names a slot past the end of its BIF opens, and that entry fails naming the BIF', async () => {
  const files = keyed({ 'one.txt': 'one', 'two.txt': 'two' });
  const bif = withWord(bytesOf(files['data/nwn_base.bif']!), 8, 1);
  const session = await openInstall({ ...files, 'data/nwn_base.bif': bif });
  expect(textOf(session, 'one.txt')).toBe('one');
  expect(() => textOf(session, 'two.txt')).toThrow(/two\.txt.*nwn_base\.bif has 1 entry/);
});

test.each([
  ['spaces after its signature', '2DA V2.0   \n\n  A B\n0 x y\n'],
  ['two blank lines before its columns', '2DA V2.0\n\n\n  A B\n0 x y\n'],
])('a 2DA with %s parses', (_, text) => {
  expect([table(text).columns, table(text).row(0), table(text).rowCount]).toEqual([['A', 'B'], ['x', 'y'], 1]);
});

test('a comma does not split a 2DA cell', () => {
  expect(table('2DA V2.0\n\nLABEL RACE\n0 Spider,Ice c_spider').row(0)).toEqual(['Spider,Ice', 'c_spider']);
});

test('three stars are no name', () => {
  expect(table('2DA V2.0\n\nBaseResRef\n0 ***\n1 hu_m_01_').rowsWith('BaseResRef')).toEqual([1]);
});

test('each text of a localised string takes the code page of its language', () => {
  const [french, polish] = [1 * 2, 5 * 2];
  const texts = new Map([
    [french, '\xe9'],
    [polish, '\xa3'],
  ]);
  const { root } = readGff(gff('UTC', { FirstName: { type: 'locstring', value: { texts } } }), 'a.utc');
  expect([...localisedField(root, 'FirstName')!.texts.values()]).toEqual(['é', 'Ł']);
});

test('a chosen code page overrules the language of a talk table', () => {
  const bytes = writeTlk(['\xc4\xe0'], 0);
  expect(readTlk(bytes, 'dialog.tlk', 1251).entry(0).text).toBe('Да');
  expect(readTlk(bytes, 'dialog.tlk').entry(0).text).toBe('Äà');
});

test('a loose file wins over a BIF, whatever the case of the request', async () => {
  const session = await openInstall(keyed({ 'foo.nss': 'stock' }), { 'override/foo.nss': 'loose' });
  expect(textOf(session, 'FOO.NSS')).toBe('loose');
});

test("one module's HAK does not show in the next module", async () => {
  const source = makeFolder(keyed({ 'box.mdl': triangleModel('a'), 'a.tga': flatTga(GREEN) }));
  const user = makeFolder({
    'hak/paint.hak': hak({ 'a.tga': flatTga(RED) }),
    'modules/a.mod': mod(['paint']),
    'modules/b.mod': mod([]),
  });
  const colourIn = async (module: string) =>
    pixelsOf(imageOf(assemble(await open({ source, user, module }), { name: 'box.mdl' }).scene));
  expect([await colourIn('a'), await colourIn('b')]).toEqual([[RED], [GREEN]]);
});

test('a TGA in override beats a DDS in a HAK, and both are shown with the rule', async () => {
  const user = {
    'hak/paint.hak': hak({ 'a.dds': bioWareDds(4, 4, 3, RED_BLOCK) }),
    'override/a.tga': flatTga(BLUE),
    'modules/m.mod': mod(['paint']),
  };
  const session = await openInstall(keyed({ 'box.mdl': triangleModel('a') }), user, { module: 'm' });
  expect(pixelsOf(imageOf(assemble(session, { name: 'box.mdl' }).scene))).toEqual([BLUE]);
  const { rivals, rule } = inspect(session, { name: 'a.dds' });
  expect(rivals.map(({ name, layer }) => `${name} in ${layer}`)).toEqual(['a.tga in override', 'a.dds in paint.hak']);
  expect(rule).toMatch(/uses a\.tga in override.*a loose file beats .*one in a HAK/);
});
