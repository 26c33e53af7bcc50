import { describe, expect, test } from 'vitest';
import { assemble } from '../../src-main/workbench/assemble.js';
import { readGffJson } from '../../src-shared/games/nwn/formats/gff-json.js';
import { readGff } from '../../src-shared/games/nwn/formats/gff.js';
import { writeGff } from '../../src-shared/games/nwn/writers/gff-writer.js';
import { model, node, triangleModel } from '../support/art.js';
import { problemsOf } from '../support/checking.js';
import { table } from '../support/game-files.js';
import { openFiles } from '../support/workspace.js';

const MESH = triangleModel('hide');
const COMMENTED_FACES = MESH.replace('faces 1\n', 'faces 3\n0 1 2 1 0 1 2 0\n\n# remark\nBAD\n');

/** The number, from 1, of the first line of `text` that has `marker`. */
function findLine(text: string, marker: string): number {
  return text.split('\n').findIndex((line) => line.includes(marker)) + 1;
}

describe.each(['\n', '\r\n', '\r'])('with the line ending %j', (lineEnding) => {
  test.each([
    ['malformed-model', 'a.mdl', COMMENTED_FACES.replace('BAD', '0 1 77 1 0 1 2 0'), '77'],
    ['malformed-model', 'a.mdl', COMMENTED_FACES.replace('BAD', '0 1 2 1 0 1 77 0'), '77'],
    ['malformed-model', 'a.mdl', MESH.replace('0 0 1', '0 0 1.#QNAN'), 'QNAN'],
    ['malformed-model', 'a.mdl', model(node('dummy', 'a', 'root', 'positionkey 2', '0 0 0 0', '1 0 nan 0')), 'nan'],
    ['malformed-model', 'a.mdl', model(node('dummy', 'a', 'nobody')), 'nobody'],
    ['damaged-file', 'a.mdl', MESH.slice(0, MESH.indexOf('\ntverts')), '0 0 1'],
    ['missing-texture', 'a.mdl', triangleModel('Absent'), 'Absent'],
    ['missing-supermodel', 'a.mdl', model('setsupermodel a c_minotaur'), 'c_minotaur'],
    ['long-node-name', 'a.mdl', model(node('dummy', 'n'.repeat(40), 'root')), 'nnn'],
    ['short-list', 'a.txi', 'mipmap 0\nchannelscale 4\n1', 'channelscale'],
    ['long-reference', 'a.mtr', '// remark\ntexture1 a_very_long_texture_name', 'texture1'],
    ['missing-model', 'a.set', '[TILE0]\nModel=c_beast\n[TILE1]\nModel=absent', 'absent'],
    ['damaged-file', 'a.2da', '2DA V2.0\n\n,Label,Race\n0,Cat,c_cat', 'Label'],
    ['damaged-file', 'a.2da', '2DA V2.0\n\n;Label;Race\n0;Cat;c_cat', 'Label'],
  ])('%s in %s gives its line (%#)', async (rule, name, text, marker) => {
    const line = findLine(text, marker);
    expect(await problemsOf({ top: { [name]: text.replaceAll('\n', lineEnding) } })).toMatchObject([
      { rule, location: { line }, message: expect.stringMatching(new RegExp(`line ${line}\\b`)) },
    ]);
  });
});

test.each([
  ['missing-model', 'appearance.2da', table('LABEL MODELTYPE RACE', 'Beast S c_beast', 'Imp S c_imp')],
  ['missing-model', 'wingmodel.2da', table('LABEL MODEL', 'None ****', 'Bat c_absent')],
  ['broken-row', 'a.2da', table('Label Race', 'Cat c_cat', 'Dire Elk c_elk')],
])('%s in %s gives its row', async (rule, name, text) => {
  expect(await problemsOf({ top: { [name]: text } })).toMatchObject([{ rule, culprits: [name], location: { row: 1 } }]);
});

test('a missing name is reported with its role and its referrer', async () => {
  const text = triangleModel('fur').replace('\n', '\nsetsupermodel a c_minotaur\n');
  expect(assemble(await openFiles({ 'a.mdl': text }), { name: 'a.mdl' }).missingResources()).toMatchObject([
    { resource: 'a.mdl', data: { role: 'texture', name: 'fur' } },
    { resource: 'a.mdl', data: { role: 'supermodel', name: 'c_minotaur' } },
  ]);
});

describe('GFF as JSON', () => {
  const toJson = (fields: object): string => JSON.stringify({ __data_type: 'UTC ', ...fields }, undefined, 2);
  const entries = [1, 999].map((value) => ({ __struct_id: 0, Level: { type: 'byte', value } }));
  const NESTED = toJson({ Tag: { type: 'cexostring', value: 'a "b" {' }, ClassList: { type: 'list', value: entries } });
  const readText = (text: string, codePage?: 1251) => readGffJson(Buffer.from(text), 'a.utc.json', 'UTC', codePage);
  const secondLevelLine = findLine(NESTED, '999') - 2;

  test.each([
    ['a value out of range', NESTED, 'malformed-file', secondLevelLine],
    ['a bare word', NESTED.replace('999', 'many'), 'malformed-file', secondLevelLine + 2],
    ['a trailing comma', NESTED.replace('999', '9,'), 'malformed-file', secondLevelLine + 3],
    ['a cut', NESTED.slice(0, NESTED.indexOf('999')), 'truncated-file', secondLevelLine + 2],
  ])('%s gives its line', (_, text, code, line) => {
    const diagnostic = expect.objectContaining({ code, location: expect.objectContaining({ line }) });
    expect(() => readText(text)).toThrow(expect.objectContaining({ diagnostic }));
  });

  test("text takes the stated code page, or else its language's, and none is guessed", () => {
    const russian = toJson({ Tag: { type: 'cexostring', value: 'Да' } });
    expect(Buffer.from(writeGff(readText(russian, 1251))).includes(Buffer.of(0xc4, 0xe0))).toBe(true);
    expect(() => readText(russian)).toThrow(/line 3: code page 1252 has no "Д".*--code-page/);
    const polish = readText(toJson({ FirstName: { type: 'cexolocstring', value: { 10: 'Łoś' } } }));
    expect(readGff(writeGff(polish), 'a.utc').root.fields.get('FirstName')?.value).toEqual({
      texts: new Map([[10, 'Łoś']]),
    });
  });
});
