import { describe, expect, test } from 'vitest';
import { readMdl } from '../../src-shared/games/nwn/formats/mdl/mdl.js';
import type { Mdl } from '../../src-shared/games/nwn/formats/mdl/model.js';
import { corpusFiles, hasCorpus, readCorpusFile } from '../support/corpus.js';

const filesOf = (form: string) => (hasCorpus ? corpusFiles(`nwn/pairs/${form}`, /\.mdl$/i) : []);
const read = (name: string) => readMdl(readCorpusFile(name), name);

function outlineOf({ nodes, animations }: Mdl) {
  return {
    nodes: nodes.map(({ name, kind, parent, mesh }) => [name.toLowerCase(), kind, parent, mesh?.indices.length]),
    animations: animations.map(({ name }) => name.toLowerCase()),
  };
}

/** The coordinates of every triangle's corners, walkmeshes aside. */
function cornersOf({ nodes }: Mdl) {
  return nodes.flatMap(({ kind, mesh }) =>
    mesh && kind !== 'aabb'
      ? [...mesh.indices].flatMap((index) => [...mesh.positions.subarray(index * 3, index * 3 + 3)])
      : [],
  );
}

describe.skipIf(!hasCorpus)('models held in both forms', () => {
  test('there are 35', () => {
    expect([filesOf('ascii').length, filesOf('binary').length]).toEqual([35, 35]);
  });

  test.each(filesOf('ascii'))('%s agrees with its compiled form', (name) => {
    const twin = filesOf('binary').find(
      (other) => other.toLowerCase() === name.toLowerCase().replace('ascii', 'binary'),
    );
    const [text, binary] = [read(name), read(twin!)];
    expect([text.isBinary, binary.isBinary]).toEqual([false, true]);
    expect(outlineOf(binary)).toEqual(outlineOf(text));
    const compiled = cornersOf(binary);
    expect(cornersOf(text).filter((value, at) => !(Math.abs(value - compiled[at]!) <= 0.001))).toHaveLength(0);
  });
});
