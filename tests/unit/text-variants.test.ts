import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { readStructure, loadSchema } from '../../src-main/toolkit/structure/schemas.js';
import { assemble } from '../../src-main/workbench/assemble.js';
import { view } from '../../src-main/workbench/inspect.js';
import { PreferenceFile } from '../../src-main/workbench/preferences.js';
import { readIni } from '../../src-shared/bytes/ini.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { readTextModel } from '../../src-shared/games/lithtech/formats/text/read.js';
import { checkTileset } from '../../src-shared/games/nwn/checks/named-models.js';
import { readGffJson } from '../../src-shared/games/nwn/formats/gff-json.js';
import { readKeywords } from '../../src-shared/games/nwn/formats/keywords.js';
import { readTwoDa } from '../../src-shared/games/nwn/formats/two-da.js';
import type { Library } from '../../src-shared/games/nwn/library.js';
import { mentionsIn } from '../../src-shared/games/nwn/lifting/demands.js';
import { Mentions } from '../../src-shared/games/warcraft3/checks/mentions.js';
import { readLookFile } from '../../src-shared/look-file.js';
import { Baseline } from '../../src-shared/toolkit/check/baseline.js';
import { triangleModel } from '../support/art.js';
import { formatErrors } from '../support/diagnostics.js';
import { filesIn, orderOf, BSA } from '../support/load-orders.js';
import { CRATE_SCHEMA, crateNif } from '../support/nif-schema.js';
import { SENTRY_TRIANGLES, sentryText } from '../support/warcraft-model.js';
import { countTriangles } from '../../src-shared/scene/scene.js';
import { makeFolder, open, openFiles, type Files } from '../support/workspace.js';

const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const outsideQuotes = (text: string, change: (part: string) => string) =>
  text.replace(/"[^"\n]*"|[^"]+/g, (part) => (part.startsWith('"') ? part : change(part)));

const VARIANTS = {
  clean: (text: string) => text,
  'a BOM': (text: string) => `\ufeff${text}`,
  'UTF-16 LE': (text: string) => utf16(`\ufeff${text}`),
  'UTF-16 BE': (text: string) => utf16(`\ufeff${text}`).swap16(),
  "Notepad's Unicode": (text: string) => utf16(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  CRLF: (text: string) => text.replaceAll('\n', '\r\n'),
  CR: (text: string) => text.replaceAll('\n', '\r'),
  'CR CR LF': (text: string) => text.replaceAll('\n', '\r\r\n'),
  tabs: (text: string) => outsideQuotes(text, (part) => part.replaceAll(' ', '\t')),
  'blanks at line ends': (text: string) => text.replaceAll('\n', ' \t\n'),
  'blank lines': (text: string) => `${text.replaceAll('\n', '\n\n')}\n \n`,
  'no last line end': (text: string) => text.trimEnd(),
  'upper case': (text: string) => outsideQuotes(text, (part) => part.toUpperCase()),
  'lower case': (text: string) => outsideQuotes(text, (part) => part.toLowerCase()),
};

const UNMARKED_UTF16 = { LE: utf16, BE: (text: string) => utf16(text).swap16() };

interface Format {
  readonly text: string;
  readonly read: (bytes: Uint8Array) => unknown;
  readonly expected: unknown;
  /** Variants that change what such a file says. */
  readonly except?: RegExp;
  /** What UTF-16 without a byte order mark is reported as. Null where the caller of `read` validates it. */
  readonly unmarkedError?: RegExp | null;
}

async function drawn(bytes: Uint8Array) {
  const { scene } = assemble(await openFiles({ 'a.mdl': bytes }), { name: 'a.mdl' });
  return [countTriangles(scene), scene.missing.join().toLowerCase(), formatErrors(scene)];
}

async function mounted(files: Files, source = '.') {
  const session = await open({ source: path.join(makeFolder(files), source) });
  return [...orderOf(session), ...formatDiagnostics(session.warnings)];
}

const mentioned = (name: string) => (bytes: Uint8Array) =>
  mentionsIn(name, bytes).map((each) => each.name.toLowerCase());
const MANAGED = {
  'ModOrganizer.ini': '[General]\ngameName="Skyrim Special Edition"\ngamePath=game\nselected_profile=Main\n',
  'profiles/Main/modlist.txt': '# remark\n+Łoś\n-Off\n+Low\n',
  'profiles/Main/plugins.txt': '*Zuk.esp\nOff.esp\n*Low.esp\n',
  'profiles/Default/modlist.txt': '',
  ...filesIn('mods', '', 'Łoś/meshes/a.nif', 'Łoś/Zuk.esp', 'Low/meshes/a.nif', 'Low/Low.esp', 'Low/Off.esp'),
  ...filesIn('mods', BSA, 'Łoś/Zuk.bsa', 'Low/Low.bsa', 'Low/Off.bsa'),
  'game/Data/Skyrim.esm': '',
};
const managed = (name: 'ModOrganizer.ini' | `profiles/Main/${'modlist' | 'plugins'}.txt`): Format => ({
  text: MANAGED[name],
  read: (bytes) => mounted({ ...MANAGED, [name]: bytes }),
  expected: ['Łoś/Zuk.bsa', 'Low/Low.bsa', 'Low', 'Łoś'],
});
const json = (value: object) => `${JSON.stringify(value, undefined, 2)}\n`;
const FINDING = { rule: 'missing', resource: 'łoś.mdl', cases: [] };
const LOOK = { game: 'nwn', base: { name: 'Łoś.utc' }, options: { head: '2' } };
const SLK = 'ID;PWXL;N;E\nC;X1;Y1;K"file"\nC;Y2;K"Units\\Łoś"\nE\n';

const FORMATS: Record<string, Format> = {
  '2DA': {
    text: '2DA V2.0\n\n  Label Race\n0 "Dire Elk" ****\n1 Bat c_bat\n',
    read(bytes) {
      const table = readTwoDa(bytes, 'a.2da');
      return [table.text(0, 'label'), table.row(0)[1], table.text(1, 'race')?.toLowerCase()];
    },
    expected: ['Dire Elk', null, 'c_bat'],
    unmarkedError: /line 1: .*(byte order mark|2DA V2.0)/,
  },
  "Neverwinter Nights' MDL": { text: `${triangleModel('bark')}\n`, read: drawn, expected: [1, 'bark', []] },
  'MDL, for a lift': {
    text: `${triangleModel('bark')}\n`,
    read: mentioned('a.mdl'),
    expected: ['bark'],
    unmarkedError: null,
  },
  TXI: {
    text: 'envmaptexture chrome\nchannelscale 1\n0.5\nblending additive\n',
    read: (bytes) => [...readKeywords(bytes, 'a.txi').values(), ...readKeywords(bytes, 'a.txi').warnings],
    expected: ['chrome', '1', 'additive'],
  },
  MTR: {
    text: 'texture0 bark\n// remark\nparameter float Roughness 0.5\n',
    read: (bytes) => [Object.fromEntries(readKeywords(bytes, 'a.mtr')), mentioned('a.mtr')(bytes)],
    expected: [{ texture0: 'bark', roughness: '0.5' }, ['bark']],
  },
  SET: {
    text: '[TILE0]\nModel = tile_a\n[TILE1]\nModel=tile_b\n',
    async read(bytes) {
      const resources = (await openFiles({ 'tile_a.mdl': triangleModel() })).resources();
      return checkTileset({ resources } as unknown as Library, 'a.set', bytes).map(
        ({ message }) => /tile_./.exec(message)?.[0],
      );
    },
    expected: ['tile_b'],
  },
  INI: {
    text: '[Alias]\n; remark\nHAK = "D:\\Łoś haks"\n',
    read: (bytes) => [...readIni(bytes, 'utf-8')],
    expected: [['alias.hak', 'D:\\Łoś haks']],
    unmarkedError: null,
  },
  'GFF as JSON': {
    text: json({ __data_type: 'UTC ', Tag: { type: 'cexostring', value: 'Élan' } }),
    read: (bytes) => readGffJson(bytes, 'a.utc.json', 'UTC').root.fields.get('Tag')?.value,
    expected: 'Élan',
  },
  "Warcraft's MDL": { text: sentryText(), read: drawn, expected: [SENTRY_TRIANGLES, 'textures/sentry.blp', []] },
  SLK: {
    text: SLK,
    async read(bytes) {
      const content = view(await openFiles({ 'a.mdl': sentryText(), 'a.slk': bytes }), { name: 'a.slk' });
      return [
        content?.kind === 'text' && /^id;[^]*Łoś/i.test(content.text),
        new Mentions([bytes]).has('units/łoś.mdx'),
      ];
    },
    expected: [true, true],
  },
  "Warcraft's TXT": {
    text: '[hfoo]\nArt=Icons\\Elk\nMissileart=Units\\Dart\n',
    read: (bytes) =>
      ['icons/elk.blp', 'units/dart.mdx', 'units/elk.mdx'].map((each) => new Mentions([bytes]).has(each)),
    expected: [true, true, false],
    unmarkedError: null,
  },
  'openmw.cfg': {
    text: '# remark\ndata="Old game"\ndata = "Łoś"\n',
    read: (bytes) =>
      mounted(
        { 'openmw.cfg': bytes, 'Old game/Morrowind.esm': '', 'Old game/meshes/a.nif': '', 'Łoś/meshes/a.nif': '' },
        'openmw.cfg',
      ),
    expected: ['Old game', 'Łoś'],
  },
  'ModOrganizer.ini': managed('ModOrganizer.ini'),
  'modlist.txt': managed('profiles/Main/modlist.txt'),
  'plugins.txt': managed('profiles/Main/plugins.txt'),
  'nif.xml': {
    text: CRATE_SCHEMA,
    async read(bytes) {
      const session = await openFiles({ 'a.nif': crateNif(2) });
      const schema = loadSchema(session.mount.rules.structures!.schema!, `${makeFolder({ 'nif.xml': bytes })}/nif.xml`);
      return JSON.stringify(readStructure(session, { name: 'a.nif' }, schema).blocks).includes('Apples');
    },
    expected: true,
    except: /upper|lower/,
  },
  archcfg: {
    text: 'Game\nMod\n',
    read: (bytes) =>
      mounted({ 'Default.archcfg': bytes, 'Game/meshes/a.nif': '', 'Mod/meshes/a.nif': '' }, 'Default.archcfg'),
    expected: ['Game', 'Mod'],
  },
  LTA: {
    text: `(lt-model-0\n(hierarchy (children ((transform "Root bone"\n(matrix ((1 0 0 0) (0 1 0 10) (0 0 1 0) (0 0 0 1)))))))
      (shape "a" (geometry (mesh "a" (vertex ((0 0 0) (0 1e0 0) (1 0 0)))\n(tri-fs (0 1 2))))))\n`,
    read: (bytes) => readTextModel(bytes, 'a.lta').nodes.map(({ name }) => name),
    expected: ['Root bone'],
  },
  settings: {
    text: json({ version: 1, exportFolder: 'Łoś' }),
    read: (bytes) => new PreferenceFile(makeFolder({ 'settings.json': bytes })).read(),
    expected: { values: { exportFolder: 'Łoś' } },
    unmarkedError: /JSON|byte order mark/,
  },
  'a look': {
    text: json({ format: 'menagerie-look', version: 1, ...LOOK }),
    read: (bytes) => readLookFile(bytes, 'a.look.json'),
    expected: LOOK,
    unmarkedError: /JSON|byte order mark/,
  },
  'a baseline': {
    text: json({ version: 1, findings: [FINDING] }),
    read: (bytes) => Baseline.read(bytes, 'known.json').knows(FINDING),
    unmarkedError: /JSON|byte order mark/,
    expected: true,
  },
};

describe.each(Object.entries(FORMATS))(
  '%s',
  (_format, { text, read, expected, except, unmarkedError = /no byte order mark/ }) => {
    test.each(Object.entries(VARIANTS).filter(([name]) => !except?.test(name)))('%s', async (_variant, save) => {
      expect(await read(new Uint8Array(Buffer.from(save(text))))).toEqual(expected);
    });

    if (unmarkedError === null) return;
    test.each(Object.entries(UNMARKED_UTF16))('UTF-16 %s with no byte order mark is reported', async (_order, save) => {
      const report = await Promise.try(read, new Uint8Array(save(text))).then(JSON.stringify, String);
      expect(report).toMatch(unmarkedError);
    });
  },
);
