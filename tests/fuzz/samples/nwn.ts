import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { deflateSync } from 'node:zlib';
import { readGff } from '../../../src-shared/games/nwn/formats/gff.js';
import { readBifTable, readKeyTable } from '../../../src-shared/games/nwn/formats/key.js';
import { readEntry } from '../../../src-shared/games/nwn/formats/stored-entry.js';
import { writeGffJson } from '../../../src-shared/games/nwn/writers/gff-json-writer.js';
import { writeTlk } from '../../../src-shared/games/nwn/writers/tlk-writer.js';
import { ascii, bioWareDds, model, node, plt, TRIANGLE, triangleModel } from '../../support/art.js';
import { CompiledModel } from '../../support/compiled-model.js';
import { readCorpusFile } from '../../support/corpus.js';
import { table } from '../../support/game-files.js';
import { bytesOf, hak, keyed, mod } from '../../support/installs.js';
import { download, packed, sha1, words } from '../../support/nwsync.js';
import { OPAQUE, WORLD } from '../../support/uses.js';
import type { Files } from '../../support/workspace.js';
import { alone, each, loose, opened, realFiles, realPaths, type Reader, type Sample } from '../sample.js';
import { noise } from './general.js';
import { EVERY_NODE } from './nwn-model.js';

const GAME = 'nwn';
const MEMBERS = { 'a.mdl': triangleModel('a'), 'a.tga': OPAQUE, 'a.2da': table('A B', '1 2') };
const TXI =
  'proceduretype cycle\nnumx 2\nnumy 2\nfps 8\nblending additive\nenvmaptexture sky\nclamp 3\ndecal 1\nchannelscale 2\n0.5\n1';
const MTR =
  'texture0 pelt\ntexture1 pelt_bumps\nrenderhint NormalAndSpecMapped\nparameter float Roughness 0.5\nparameter float Specularity 0.2\ntwosided 1';

const inWorld = (target: string, content: Files[string], ...users: string[]) =>
  loose(GAME, target, { ...WORLD, [target]: content }, ...users);
const ofWorld = (target: string, ...users: string[]) => loose(GAME, target, WORLD, ...users);
let demo: Map<string, Uint8Array> | undefined;

/** What the built demo has in its BIFs. */
function demoFiles(pattern: RegExp, largest = 30_000) {
  const read = (file: string) => fs.readFileSync(path.join(import.meta.dirname, '../../../out/demo/game', file));
  if (!demo) {
    const key = readKeyTable(read('data/nwn_base.key'), 'the demo');
    const contents = key.files.flatMap((name) => {
      const bytes = read(name.replaceAll('\\', '/'));
      const file = { name, size: bytes.length, read: (at: number, length: number) => bytes.subarray(at, at + length) };
      const bif = readBifTable(file);
      return Array.from({ length: bif.count }, (_, entry) => readEntry(file, bif, entry));
    });
    const names = Buffer.from(key.names).toString().split('\n');
    demo = new Map(contents.map((content, entry) => [names[entry]!, content]));
  }
  return [...demo].filter(([name, { length }]) => pattern.test(name) && length <= largest);
}

function demoSamples() {
  const files = {
    ...WORLD,
    ...Object.fromEntries(demoFiles(/^(v|fx_|wswls_b_021|pmh0\.).*mdl$|\.(2da|ut.|.wk|txi|mtr)$/)),
  };
  const users: Record<string, string> = {
    visualeffects: 'visualeffects:0',
    cloakmodel: 'knight.utc',
    wingmodel: 'herald.utc',
  };
  const targets = /^(vff|vdr|fx_sigil\.mdl|knight|dawn_|brazier|oak_door|visualeffects|cloakmodel|wingmodel)/;
  return Object.keys(files)
    .filter((name) => targets.test(name))
    .map((name) => loose(GAME, name, files, users[name.replace('.2da', '')] ?? name));
}

function packedErf() {
  const content = Buffer.from(MEMBERS['a.mdl']);
  const stored = Buffer.concat([Buffer.from('XRES'), words(3, 1, content.length, 1), deflateSync(content)]);
  const header = Buffer.concat([Buffer.from('HAK E1.0'), words(0, 0, 1, 160, 160, 204)], 160);
  const key = Buffer.concat([Buffer.from('a'.padEnd(16, '\0')), words(0, 2002)], 44);
  return Buffer.concat([header, key, words(220, stored.length, 1, content.length), stored]);
}

function repository(): Files {
  const hash = sha1(MEMBERS['a.mdl']);
  const key = (name: string) => Buffer.from([...ascii(name.padEnd(16, '\0')), 0xd2, 0x07]);
  const entry = [Buffer.from(hash, 'hex'), words(MEMBERS['a.mdl'].length), key('a')];
  return {
    [`manifests/${hash}`]: Buffer.concat([Buffer.from('NSYM'), words(3, 1, 1), ...entry, words(0), key('b')]),
    [`manifests/${hash}.json`]: JSON.stringify({ module_name: 'World', created: 86_400 }),
    [`data/sha1/${hash.slice(0, 2)}/${hash.slice(2, 4)}/${hash}`]: packed(MEMBERS['a.mdl']),
  };
}

/** Copied while SQLite has them open, so that a write-ahead log is still there. */
function downloads(pragma: string): Sample[] {
  const user = fs.mkdtempSync(path.join(os.tmpdir(), 'menagerie-fuzz-'));
  const texts = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`f${n}.txt`, Buffer.from(noise(n * 40))]));
  const databases = download(user, [['World', texts]], pragma);
  const names = fs.readdirSync(path.join(user, 'nwsync')).filter((name) => !name.endsWith('-shm'));
  const files = Object.fromEntries(
    names.map((name) => [`nwsync/${name}`, fs.readFileSync(path.join(user, 'nwsync', name))]),
  );
  for (const database of databases) database.close();
  fs.rmSync(user, { recursive: true });
  return each(files, { open: { game: GAME, source: 'nwsync' } });
}

function install(): Files {
  return {
    ...keyed(MEMBERS, 'data/nwn_base.key'),
    'lang/en/data/dialog.tlk': writeTlk(['One', '', 'Three']),
    'user/nwn.ini': '[Alias]\nHAK=hak\nMODULES=modules\nOVERRIDE=override',
    'user/userpatch.ini': '[Patch]\nPatchFile000=top',
    'user/modules/m.mod': mod(['top'], { 'glade.are': WORLD['glade.are']! }),
    'user/hak/top.hak': hak({ 'b.mdl': triangleModel('a') }),
  };
}

const inInstall = (pattern: RegExp) => each(install(), { open: { game: GAME, user: 'user', module: 'm' } }, pattern);
const asJson = (name: string) => writeGffJson(readGff(bytesOf(WORLD[name]!), name));

/** A module's own files are the ones that may be kept as JSON. */
export function inRepository(name: string, json: string): Sample {
  const { [name]: _, ...others } = WORLD;
  const open = { game: GAME, source: name === 'module.ifo' ? 'module.ifo.json' : 'module.ifo' };
  return { files: { ...others, [`${name}.json`]: json }, target: `${name}.json`, open, names: [name] };
}

const isCompiled = ({ files, target }: Sample) => files[target]![0] === 0;
const realModels = realFiles('nwn', /\.mdl$/i, alone(GAME), 100_000);

function realKey() {
  const folder = 'nwn/containers/mini-install/lang/en';
  const files = {
    'data/nwn_base.key': readCorpusFile(`${folder}/data/nwn_base_loc.key`),
    'data/gui.bif': readCorpusFile(`${folder}/data/gui.bif`),
  };
  return each(files, { open: { game: GAME } });
}

export const NWN: Reader[] = [
  {
    name: 'NWN text MDL',
    made: () => [
      inWorld('a.mdl', EVERY_NODE),
      inWorld('plc_box.pwk', model(node('trimesh', 'floor', 'root', TRIANGLE)), 'placeables:0'),
    ],
    real: () => realModels().filter((sample) => !isCompiled(sample)),
  },
  { name: 'NWN demo', made: demoSamples },
  {
    name: 'NWN compiled MDL',
    made: () => [alone(GAME)('a.mdl', new CompiledModel().bytes)],
    real: () => realModels().filter(isCompiled),
  },
  {
    name: 'NWN GFF',
    made: () =>
      ['guard.utc', 'beast.utc', 'mail.uti', 'glade.git', 'glade.are', 'module.ifo'].map((name) => ofWorld(name)),
    real: realFiles('nwn', /\.(ut.|ifo)$/i, (name, bytes) => inWorld(name, bytes)),
  },
  {
    name: 'NWN GFF as JSON',
    made: () => ['guard.utc', 'glade.git', 'module.ifo'].map((name) => inRepository(name, asJson(name))),
  },
  {
    name: 'NWN 2DA',
    made: () => [
      ofWorld('appearance.2da', 'appearance:0', 'appearance:2'),
      ...['capart', 'phenotype', 'baseitems', 'parts_robe'].map((name) => ofWorld(`${name}.2da`, 'guard.utc')),
      ofWorld('placeables.2da', 'placeables:0'),
    ],
    real: realFiles('nwn', /\.2da$/i, (name, bytes) => inWorld(name.toLowerCase(), bytes, 'guard.utc'), 30_000),
  },
  {
    name: 'NWN TXI, MTR and SET',
    made: () => [
      inWorld('pelt.txi', TXI, 'c_beast.mdl'),
      inWorld('fur.mtr', MTR, 'c_beast.mdl'),
      ofWorld('wood.set', 'glade.are'),
    ],
  },
  {
    name: 'NWN PLT and palettes',
    made: () => [
      inWorld('pmh0_chest005.plt', plt([0, 4, 9]), 'guard.utc'),
      ofWorld('pal_cloth01.tga', 'pmh0_chest005.plt'),
    ],
    real: realFiles('nwn', /\.plt$/i, (name, bytes) => inWorld(name, bytes), 40_000),
  },
  {
    name: 'NWN DDS',
    made: () =>
      [3, 4].map((channels) =>
        inWorld('pelt.dds', bioWareDds(8, 8, channels, noise(channels === 3 ? 32 : 64)), 'c_beast.mdl'),
      ),
    real: realFiles('nwn', /\.dds$/i, alone(GAME), 25_000),
  },
  {
    name: 'NWN TLK',
    made: () => [alone(GAME)('a.tlk', writeTlk(['One', '', 'Three'])), ...inInstall(/tlk$/)],
    real: realFiles('nwn', /\.tlk$/i, alone(GAME)),
  },
  {
    name: 'NWN ERF',
    made: () => [opened(GAME, 'a.hak', hak(MEMBERS)), opened(GAME, 'a.hak', packedErf()), ...inInstall(/mod$/)],
    real: realFiles('nwn', /\.(hak|mod|erf)$/i, (name, bytes) => opened(GAME, name, bytes)),
  },
  { name: 'NWN KEY and BIF', made: () => inInstall(/(key|bif)$/), real: realKey },
  { name: 'NWN INI', made: () => inInstall(/ini$/) },
  { name: 'NWN NWSync manifest', made: () => each(repository(), { open: { game: GAME } }) },
  {
    name: 'NWN NWSync SQLite',
    made: () => ['page_size = 512', 'journal_mode = wal'].flatMap(downloads),
    real: () => realPaths('nwn', /\.sqlite3$/).map((file) => opened(GAME, 'nwsyncmeta.sqlite3', readCorpusFile(file))),
  },
];
