import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import type { Session } from '../../src-main/workbench/session.js';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { open } from '../support/workspace.js';

type Member = { name: string | null; size: number; md5: string };

const HUFFMAN_WAV = 'abilities/spells/nightelf/revivenightelf/revivenightelf.wav';

const openArchive = (name: string) => open({ source: corpusPath('warcraft3', name) });
const namesOf = ({ catalog }: Session) => Array.from(catalog.search.find({}), (id) => catalog.nameOf(id));
const md5Of = (session: Session, name: string) =>
  createHash('md5').update(session.resources().bytes(name)!).digest('hex');

describe.skipIf(!hasCorpus)('Warcraft III archives', () => {
  const expected: Record<string, Member[]> = hasCorpus
    ? JSON.parse(fs.readFileSync(corpusPath('warcraft3/expected-archives.json'), 'utf8'))
    : {};

  test.each(Object.entries(expected))('%s has the members that StormLib reads', async (archive, members) => {
    const session = await openArchive(archive);
    expect(session.warnings).toEqual([]);
    const names = namesOf(session);
    expect(names).toHaveLength(members.length);
    const sums = new Map(names.flatMap((name) => (name === HUFFMAN_WAV ? [] : [[name, md5Of(session, name)]])));
    const wanted = members
      .map(({ name, md5 }) => ({ name: name?.toLowerCase().replaceAll('\\', '/'), md5 }))
      .filter(({ name }) => name !== HUFFMAN_WAV);
    expect([...sums.values()].toSorted()).toEqual(wanted.map(({ md5 }) => md5).toSorted());
    for (const { name, md5 } of wanted.filter((member) => member.name)) expect(sums.get(name!), name).toBe(md5);
  });

  test('a map with no listfile gets all the names of its plain twin', async () => {
    const plain = expected['archives/normalMap.w3x']!.map(({ name }) => name!.toLowerCase().replaceAll('\\', '/'));
    expect(namesOf(await openArchive('archives/listfilelessMap.w3x'))).toEqual(
      plain.filter((name) => !name.startsWith('(')).toSorted(),
    );
  });

  test('the one sound that is Huffman coded is refused by the name of its method', async () => {
    const resources = (await openArchive('archives/wavTest.w3x')).resources();
    expect(() => resources.bytes(HUFFMAN_WAV)).toThrow(/revivenightelf.wav in wavTest.w3x: .*Huffman with mono ADPCM/);
  });
});
