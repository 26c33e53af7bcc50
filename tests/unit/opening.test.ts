import { describe, expect, test } from 'vitest';
import { assemble } from '../../src-main/workbench/assemble.js';
import type { Session } from '../../src-main/workbench/session.js';
import { string } from '../../src-shared/games/nwn/writers/gff-builder.js';
import { writeKey } from '../../src-shared/games/nwn/writers/key-writer.js';
import { writeTlk } from '../../src-shared/games/nwn/writers/tlk-writer.js';
import { bytesOf, hak, keyed, mod, moduleInfo, openInstall, pageOf, textOf } from '../support/installs.js';
import { makeFolder, open } from '../support/workspace.js';

const stock = keyed({ 'stock.txt': 'stock' });

describe('an incomplete installation', () => {
  test('missing and damaged HAKs are named, and the rest opens', async () => {
    const user = {
      'modules/m.mod': mod(['absent', 'broken', 'good']),
      'hak/broken.hak': 'HAK V1.0',
      'hak/good.hak': hak({ 'good.txt': 'good' }),
    };
    const session = await openInstall(stock, user, { module: 'm' });
    expect(session.warnings).toMatchObject([
      { code: 'missing-hak', resource: 'absent.hak' },
      { code: 'unreadable-layer', layer: 'broken.hak' },
    ]);
    expect([textOf(session, 'good.txt'), textOf(session, 'stock.txt')]).toEqual(['good', 'stock']);
  });

  test('a missing BIF is named, and the others read', async () => {
    const bif = (name: string) => ({
      path: `data/${name}.bif`,
      files: [{ name: `${name}.txt`, bytes: bytesOf(name) }],
    });
    const { key, bifs } = writeKey([bif('lost'), bif('kept')]);
    const session = await openInstall({ 'data/nwn_base.key': key, 'data/kept.bif': bifs[1]!.bytes });
    expect(session.warnings).toContainEqual(
      expect.objectContaining({ code: 'missing-bif', data: { names: ['data/lost.bif'] } }),
    );
    expect(textOf(session, 'kept.txt')).toBe('kept');
    expect(() => textOf(session, 'lost.txt')).toThrow('data/lost.bif is missing');
  });

  test('a server install is called one, and its models are not called damaged', async () => {
    const session = await openInstall(keyed({ 'c_bat.mdl': '', 'c_bat.tga': '', 'a.txt': 'real' }));
    expect(session.warnings).toMatchObject([{ code: 'server-install', layer: 'nwn_base.key' }]);
    expect(() => assemble(session, { name: 'c_bat.mdl' })).toThrow(/c_bat\.mdl.*server install/);
    expect(textOf(session, 'a.txt')).toBe('real');
  });

  test('one empty model does not make a server install', async () => {
    expect((await openInstall(keyed({ 'a.mdl': '', 'b.mdl': 'newmodel b' }))).warnings).toEqual([]);
  });

  test('a module whose module.ifo is damaged still opens', async () => {
    const user = { 'modules/m.mod': mod([], { 'module.ifo': 'IFO V3.2', 'own.txt': 'own' }) };
    const session = await openInstall(stock, user, { module: 'm' });
    expect(session.warnings).toMatchObject([
      { code: 'unreadable-module-info', resource: 'module.ifo', layer: 'm.mod' },
    ]);
    expect(textOf(session, 'own.txt')).toBe('own');
  });

  test('an unknown module is refused, with the names of those there are', async () => {
    const opening = openInstall(stock, { 'modules/real.mod': mod([]) }, { module: 'imagined' });
    await expect(opening).rejects.toThrow(/imagined: there is no such module.*real/);
  });
});

describe('other sources', () => {
  test('a single file mounts its folder', async () => {
    const session = await open({ source: `${makeFolder({ 'a.mdl': 'a', 'b.tga': 'b' })}/a.mdl` });
    expect([session.kind, textOf(session, 'b.tga')]).toEqual(['file', 'b']);
  });

  test('a KEY finds its BIFs', async () => {
    expect(textOf(await open({ source: `${makeFolder(stock)}/data/nwn_base.key` }), 'stock.txt')).toBe('stock');
  });

  test('a BIF is refused, with advice', async () => {
    await expect(open({ source: `${makeFolder(stock)}/data/nwn_base.bif` })).rejects.toThrow(/nwn_base\.bif.*KEY/);
  });
});

describe('names', () => {
  const appearances = `2DA V2.0

    LABEL        STRING_REF RACE
  0 Stock        1          c_a
  1 Custom       16777217   c_b
  2 Out_of_range 99         c_c
  3 Padding      ****       ****`;
  const game = keyed({ 'appearance.2da': appearances });
  const withTable = { 'modules/m.mod': mod([], { 'module.ifo': moduleInfo([], { Mod_CustomTlk: string('mine') }) }) };
  const labelsOf = (session: Session) => pageOf(session).rows.map(({ label }) => label);

  test("they come from dialog.tlk, the module's table, or else the label, without colour tags", async () => {
    const session = await openInstall(
      { ...game, 'lang/en/data/dialog.tlk': writeTlk(['', 'Badger']) },
      { ...withTable, 'tlk/mine.tlk': writeTlk(['', '<c\xff\x01\x01>Dragon’s kin</c>']) },
      { module: 'm' },
    );
    expect(labelsOf(session)).toEqual(['Badger', 'Dragon’s kin', 'Out of range']);
  });

  test('a missing custom table is named', async () => {
    const session = await openInstall(game, withTable, { module: 'm' });
    expect(session.warnings).toMatchObject([{ code: 'missing-talk-table', data: { talkTable: 'mine.tlk' } }]);
    expect(labelsOf(session)[1]).toBe('Custom');
  });

  test("the game's settings choose the language", async () => {
    const tables = {
      'lang/en/data/dialog.tlk': writeTlk(['', 'Elk']),
      'lang/pl/data/dialog.tlk': writeTlk(['', '\xa3oœ'], 5),
    };
    const settings = { 'settings.tml': '[game]\n\t[game.language]\n\t\toverride = "pl"\n' };
    expect(labelsOf(await openInstall({ ...game, ...tables }, settings))[0]).toBe('Łoś');
  });

  test("the game's settings choose the code page", async () => {
    const settings = { 'settings.tml': '[game.language]\ncodepage = "cp1251"\n' };
    const session = await openInstall({ ...game, 'lang/en/data/dialog.tlk': writeTlk(['', '\xc4\xe0']) }, settings);
    expect(labelsOf(session)[0]).toBe('Да');
  });
});
