import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { Baseline } from '../../src-shared/toolkit/check/baseline.js';
import { triangleModel } from '../support/art.js';
import { BASE, findingsOf, openServer, problemsOf, TGA } from '../support/checking.js';
import { run, runJson } from '../support/command-line.js';
import { BASE_ITEM, item, table } from '../support/game-files.js';
import { gff, hak, keyed, mod } from '../support/installs.js';
import { findUnlistedReferrers } from '../support/missing-names.js';
import { answersOf } from '../support/uses.js';
import { makeFolder, type Files } from '../support/workspace.js';

test('a missing HAK with a comma in its name is one finding, which a version 1 baseline of its parts covers', async () => {
  const findings = await problemsOf({ user: { 'modules/m.mod': mod(['big, part2']) } });
  expect(findings).toMatchObject([{ rule: 'missing-hak', resource: 'big, part2.hak', rivals: ['m.mod'] }]);
  const baseline = new Baseline(['big', 'part2.hak'].map((resource) => ({ rule: 'missing-hak', resource, cases: [] })));
  expect([baseline.knows(findings[0]!), baseline.countMended(findings)]).toEqual([true, 0]);
  expect(new Baseline([{ rule: 'missing-hak', resource: 'big', cases: [] }]).knows(findings[0]!)).toBe(false);
});

test('the baseline that version 0.1.0 wrote for the demo covers all its findings', async () => {
  const file = path.join(import.meta.dirname, '../fixtures/demo-baseline-version-1.json');
  const { status, json, stderr } = await runJson('check', 'demo', '--module', 'showcase', '--baseline', file);
  expect([status, json, stderr]).toEqual([0, [], 'note: Left out 1 finding that the baseline holds\n']);
});

test('a truncated HAK is an error, even if what it lost is hidden by a higher layer', async () => {
  const files = { 'a.tga': TGA, 'b.tga': TGA };
  const findings = await problemsOf({ top: files, user: { 'hak/low.hak': hak(files).slice(0, -4) } });
  expect(findings).toMatchObject([{ rule: 'truncated-layer', severity: 'error', resource: 'low.hak' }]);
});

describe('a check that looked at nothing exits with 2', () => {
  test('for an empty directory, and writes no baseline', async () => {
    const baseline = path.join(makeFolder(), 'baseline.json');
    const { status, stdout, stderr } = await run('check', makeFolder(), '--write-baseline', baseline);
    expect([status, stdout, fs.existsSync(baseline)]).toEqual([2, '', false]);
    expect(stderr).toContain('Nothing was checked');
  });

  test.each<Files>([{}, { 'README.txt': 'Sources' }, { LICENSE: 'Terms' }])(
    'for skipped subdirectories beside %j, and names them',
    async (others) => {
      const directory = makeFolder({ 'drafts/.nopack': '', 'drafts/a.mdl': triangleModel('fur'), ...others });
      const { status, stderr } = await run('check', directory);
      expect(status).toBe(2);
      expect(stderr).toMatch(/Nothing was checked.*drafts/);
    },
  );

  test('for an empty layer, while a subdirectory of override is a finding', async () => {
    const user = makeFolder({ 'modules/m.mod': mod(['top']), 'hak/top.hak': hak({}), 'override/old/a.tga': TGA });
    const command = ['check', makeFolder(keyed(BASE)), '--user', user, '--module', 'm'];
    expect(await run(...command, '--layer', 'top')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/Nothing was checked: top\.hak/),
    });
    expect((await runJson(...command)).json).toContainEqual(
      expect.objectContaining({ rule: 'skipped-subdirectories', resource: 'override', cases: ['old'] }),
    );
  });
});

test('used-by finds what tables, items and the module name in vain', async () => {
  const session = await openServer({
    top: {
      'cloakmodel.2da': table('LABEL MODEL TEXTURE', 'None **** ****', 'Red 99 17'),
      'wingmodel.2da': table('LABEL MODEL', 'None ****', 'Bat c_absent'),
      'mail.uti': gff('UTI', item(BASE_ITEM.armour, { ArmorPart_Torso: 77 })),
      'a.mdl': triangleModel('a_name_of_21_letters_'),
    },
    user: { 'modules/m.mod': mod(['top', 'absent']) },
  });
  const findings = await findingsOf(session);
  expect(findings.map(({ resource }) => resource)).toEqual(
    expect.arrayContaining(['cloak_017', 'pmh0_cloak_099.mdl', 'c_absent.mdl', 'pmh0_chest077.mdl', 'absent.hak']),
  );
  expect(await findUnlistedReferrers(session, findings)).toEqual([]);
  const answers = await answersOf(session);
  const getUsers = (name: string): string[] => answers.usersOf(name, false).users.map((user) => user.name);
  expect(['cloak_017.plt', 'a_name_of_21_letters_.tga'].map(getUsers)).toEqual([['cloakmodel:1'], ['a.mdl']]);
  expect(getUsers('appearance.2da')).not.toContain('cloakmodel.2da');
});

test('uses says what kind of file is missing, and what to do', async () => {
  const text = triangleModel('fur').replace('\n', '\nsetsupermodel a c_minotaur\n');
  const { stdout, stderr } = await run('uses', makeFolder({ 'a.mdl': text }), 'a.mdl');
  expect(stdout).toMatch(/fur +missing texture\s+c_minotaur +missing supermodel/);
  expect(stderr).toContain('Add each missing file');
});
