import path from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Options } from '../../src-shared/games/controls.js';
import { readGff, type GffStruct } from '../../src-shared/games/nwn/formats/gff.js';
import { corpusFiles, corpusPath, hasCorpus, readCorpusFile, sample } from '../support/corpus.js';
import { save, sceneOf } from '../support/looks.js';
import { open } from '../support/workspace.js';

const read = (file: string) => readGff(readCorpusFile(file), file).root;
const real = (extension: RegExp) =>
  ['nwn/content', 'nwn/samples/gff'].flatMap((folder) => corpusFiles(folder, extension));
const shapeOf = ({ fields }: GffStruct) => Array.from(fields, ([label, { type }]) => `${label} ${type}`);

/** The fields, with their types, that all of these files have. */
function commonTo(structs: GffStruct[]) {
  const shapes = structs.map(shapeOf);
  return shapes[0]!.filter((field) => shapes.every((shape) => shape.includes(field)));
}

const DRESSED: Options = {
  head: '73',
  chest: '104',
  robe: '101',
  cloth1: '40',
  helmet: '36',
  cloak: '23',
  right: '1',
  tail: '604',
};

describe.skipIf(!hasCorpus)('saving blueprints', () => {
  test('every real creature keeps all its fields but its name, in their order', async () => {
    const session = await open({ ...sample, module: 'cow' });
    const files = [...corpusFiles('nwn/content', /\.utc$/i), 'nwn/samples/gff/nw_chicken.utc'];
    for (const file of files) {
      const { fields } = save(session, { name: corpusPath(file) }, 'utc').gff('saved.utc');
      const expected = new Map(read(file).fields).set('TemplateResRef', { type: 'resref', value: 'saved' });
      expect([...fields], file).toEqual([...expected]);
    }
  }, 120_000);

  test('a bare row and its new items have every field that all real ones have', async () => {
    const session = await open({ ...sample, module: 'cow' });
    const { names, gff } = save(session, { name: 'appearance:6', options: DRESSED }, 'utc');
    expect(names).toEqual(['saved.utc', 'saved_arm.uti', 'saved_hlm.uti', 'saved_clk.uti', 'saved_rh.uti']);
    const [creatures, items] = [real(/\.utc$/i).map(read), real(/\.uti$/i).map(read)];
    const partBased = creatures.filter(({ fields }) => fields.has('BodyPart_Torso'));
    const ofKind = (row: number) => items.filter(({ fields }) => fields.get('BaseItem')?.value === row);
    // The wide twins came with EE, and older blueprints load without them.
    const lacking = (name: string, peers: GffStruct[]) =>
      commonTo(peers).filter((field) => !field.startsWith('x') && !shapeOf(gff(name)).includes(field));
    expect(lacking('saved.utc', partBased)).toEqual([]);
    expect(lacking('saved_arm.uti', ofKind(16))).toEqual([]);
    expect(lacking('saved_clk.uti', ofKind(80))).toEqual([]);
    expect(lacking('saved_rh.uti', ofKind(1))).toEqual([]);
  }, 60_000);

  test.each([
    ['appearance:6', DRESSED],
    ['knight.utc', { chest: '1', belt: '0', helmet: '39', 'helmet.metal1': '9', left: 'none', wings: '16' }],
    ['mage.utc', { robe: '157', cloth2: '36', tail: '0', skin: '9' }],
    ['human_f.utc', { sex: 'male', race: '3', armour: '_mdrn_it_vacs001.uti' }],
    ['citizen_008.utc', { chest: '167', robe: '101', footr: '2', head: '57' }],
    ['appearance:10', {}],
  ] as [string, Options][])(
    '%s, dressed, reads back as the same Scene',
    async (name, options) => {
      const session = await open({ ...sample, module: 'cow' });
      const expected = sceneOf(session, { name, options });
      for (const format of ['utc', 'json']) {
        expect(sceneOf(session, { name: save(session, { name, options }, format).file })).toEqual(expected);
      }
      const { file } = save(session, { name, options }, 'erf');
      const imported = await open({ ...sample, module: 'cow', added: [file] });
      expect(sceneOf(imported, { name: `${path.basename(file, '.erf')}.utc` })).toEqual(expected);
    },
    60_000,
  );
});
