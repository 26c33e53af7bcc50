import { describe, expect, test } from 'vitest';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { differences } from '../../src-shared/games/warcraft3/formats/mdx/differences.js';
import { readModel, writeBinaryModel, writeTextModel } from '../../src-shared/games/warcraft3/formats/mdx/mdx.js';
import { nodesOf } from '../../src-shared/games/warcraft3/formats/mdx/model.js';
import { findingsOf } from '../support/checking.js';
import { corpusFiles, corpusPath, hasCorpus, readCorpusFile } from '../support/corpus.js';
import { open } from '../support/workspace.js';

const read = (name: string) => readModel(readCorpusFile(`warcraft3/${name}`), name);
const sum = (numbers: number[]) => numbers.reduce((all, each) => all + each, 0);
const isSame = (a: Uint8Array, b: Uint8Array) => Buffer.compare(a, b) === 0;
/** Text is slow, and larger files have nothing that these lack. */
const LARGEST_AS_TEXT = 160_000;

describe.skipIf(!hasCorpus)('real Warcraft III models', () => {
  test('their figures are those of another reader', () => {
    const expected = JSON.parse(Buffer.from(readCorpusFile('warcraft3/expected.json')).toString());
    expect(Object.keys(expected)).toHaveLength(83);
    for (const [name, figures] of Object.entries(expected)) {
      const { version, geosets, nodes, sequences } = read(name);
      const found = {
        version,
        geosets: geosets.length,
        vertices: sum(geosets.map(({ positions }) => positions.length / 3)),
        triangles: sum(geosets.map(({ indices }) => indices.length / 3)),
        bones: nodesOf(nodes, 'bone').length,
        sequences: sequences.map((each) => each.name),
      };
      expect(found, name).toEqual(figures);
    }
  });

  test('they are written back byte for byte, directly and by way of text', () => {
    const changed = corpusFiles('warcraft3/models', /\.mdx$/i).filter((name) => {
      const bytes = readCorpusFile(name);
      const model = readModel(bytes, name);
      const forms = bytes.length > LARGEST_AS_TEXT ? [model] : [model, readModel(writeTextModel(model), name)];
      return forms.some((form) => !isSame(writeBinaryModel(form), bytes));
    });
    expect(changed).toEqual([]);
  });

  // The files of a pair were saved at different times: two differ in these parts, and one text has an emitter fewer.
  test.each([
    ['summoners/ShadowCast_01', []],
    ['frozen-throne/Models/BlueUnsummon/bk/BlueUnsummon', []],
    ['glue/Orc_Exp', ['cameras']],
    ['summoners/FireballCastAnim_00', ['materials', 'textureAnimations']],
  ])('%s is the same as its text twin', (stem, edited) => {
    const [model, twin] = [read(`models/${stem}.mdx`), read(`models/${stem}.mdl`)];
    const nodes = model.nodes.filter(({ name }) => name !== 'BlizParticle05white02');
    const beyondRounding = differences({ ...model, nodes }, twin).filter(({ path, value }) => {
      const other = Number(path.reduce((held, key) => Reflect.get(held, key), twin));
      return !(Math.abs(other - Number(value)) <= 1e-4 * Math.max(1, Math.abs(other)));
    });
    expect([...new Set(beyondRounding.map(({ path }) => path[0]))]).toEqual(edited);
  });

  test('the irregular files keep what can be read', () => {
    const glow = read('irregular/Glow.mdx');
    expect([glow.geosets.length, formatDiagnostics(glow.warnings)]).toEqual([
      1,
      [expect.stringContaining('the rest of CLID was left out')],
    ]);
    const liberty = read('irregular/LibertyMiddleless.mdx');
    expect(formatDiagnostics(liberty.warnings)[0]).toContain('LITE claims 144 bytes');
    expect(nodesOf(liberty.nodes, 'light')[0]!.intensity.track?.times).toHaveLength(7);
    expect(liberty.chunkOrder.slice(-4)).toEqual(['PIVT', 'PREM', 'PRE2', 'EVTS']);
  });

  test.each([
    ['archives/ICC Start.w3x', ['unused-import icecrown_stairs01.mdx']],
    ['archives/FountainOfManipulation.w3x', []],
    ['archives/LostTemple-beta111.w3m', []],
    ['archives/wavTest.w3x', []],
    ['models/w3c', []],
    ['models/trolls', []],
    ['models/orpg', ['bad-reference war3mapimported/moriadownstairs.mdx']],
  ])('checking %s raises no false alarm', async (source, expected) => {
    const findings = await findingsOf(await open({ source: corpusPath('warcraft3', source) }));
    expect(
      findings.filter(({ severity }) => severity !== 'note').map(({ rule, resource }) => `${rule} ${resource}`),
    ).toEqual(expected);
  });
});
