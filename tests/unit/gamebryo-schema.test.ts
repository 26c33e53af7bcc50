import { describe, expect, test } from 'vitest';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { parseExpression } from '../../src-shared/games/gamebryo/inspector/expression.js';
import { readSchema } from '../../src-shared/games/gamebryo/inspector/read-schema.js';
import { fullStructure } from '../../src-shared/games/gamebryo/inspector/structures.js';
import { partsToJson } from '../../src-shared/toolkit/structure/rows.js';
import {
  f32,
  inOlderSpelling,
  rawNif,
  schemaWith,
  u16,
  u32,
  words,
  type Envelope,
  type RawBlock,
} from '../support/nif-schema.js';

const parse = (xml: string) => readSchema(Buffer.from(xml), 'mine.xml');
const inspect = (xml: string, blocks: RawBlock[], envelope?: Envelope) =>
  fullStructure(parse(xml), rawNif(blocks, envelope), 'toy.nif', () => undefined);
const toy = (fields: string) => `<niobject name="Toy">${fields}</niobject>`;

describe.each([
  ['today’s', (xml: string) => xml],
  ['the older', inOlderSpelling],
])('in %s spelling', (_, spell) => {
  function read(body: string, block: RawBlock, envelope?: Envelope) {
    const structure = inspect(spell(schemaWith(body)), [block], envelope);
    expect(structure.warnings).toEqual([]);
    return partsToJson(structure.fieldsOf(0).fields);
  }

  test('since and until are inclusive, and a bool shrinks after 4.0.0.2', () => {
    const body = toy(`<field name="Old" type="byte" until="10.0.1.0"/><field name="New" type="byte" since="10.0.1.0"/>
      <field name="On" type="bool"/>`);
    expect(read(body, ['Toy', 1, u32(0xabcd00)], { version: '4.0.0.2' })).toEqual({ Old: 1, On: true });
    expect(read(body, ['Toy', 1, 2, 0], { version: '10.0.1.0' })).toEqual({ Old: 1, New: 2, On: false });
    expect(read(body, ['Toy', 2, 1], { version: '20.0.0.5' })).toEqual({ New: 2, On: true });
  });

  test('tokens expand in the order of their groups, and only in the attributes named', () => {
    const body = `<token name="a" attrs="vercond"><t token="#MINE#" string="#WHO# #IS# 2"/></token>
      <token name="b" attrs="vercond cond"><t token="#WHO#" string="User Version"/><t token="#IS#" string="=="/></token>
      ${toy('<field name="A #IS#" type="byte" vercond="#MINE#"/><field name="B" type="byte" userver="1"/>')}`;
    expect(read(body, ['Toy', 7], { user: 2 })).toEqual({ 'A #IS#': 7 });
    expect(read(body, ['Toy', 7], { user: 1 })).toEqual({ B: 7 });
  });

  test('conditions see the field that was read, members of records, and 0 for what was not', () => {
    const body = `<struct name="Lid"><field name="Is Open" type="byte"/></struct>${toy(`
      <field name="Size" type="uint" until="4.0.0.2"/><field name="Size" type="byte" since="5.0.0.1"/>
      <field name="Lid" type="Lid"/><field name="Ghost" type="uint" abstract="1"/>
      <field name="Inside" type="byte" cond="Size == 3 &amp;&amp; Lid\\Is Open &amp;&amp; !Ghost"/>`)}`;
    expect(read(body, ['Toy', 3, 1, 9])).toEqual({ Size: 3, Lid: { 'Is Open': 1 }, Inside: 9 });
    expect(read(body, ['Toy', 3, 0])).toEqual({ Size: 3, Lid: { 'Is Open': 0 } });
  });

  test('length and width make lists, grids and ragged rows', () => {
    const body = toy(`<field name="N" type="byte"/><field name="Sizes" type="byte" length="N / 2"/>
      <field name="Grid" type="byte" length="2" width="N - 3"/><field name="Rows" type="ushort" length="2" width="Sizes"/>`);
    expect(read(body, ['Toy', 5, [1, 2], [3, 4, 5, 6], u16(7, 8, 9)])).toEqual({
      N: 5,
      Sizes: [1, 2],
      Grid: [
        [3, 4],
        [5, 6],
      ],
      Rows: [[7], [8, 9]],
    });
  });

  test('templates and arguments pass down through records', () => {
    const body = `<struct name="Step"><field name="At" type="#T#"/><field name="Slope" type="#T#" cond="#ARG# == 2"/></struct>
      <struct name="Curve"><field name="Kind" type="byte"/><field name="Steps" type="Step" template="#T#" arg="Kind" length="2"/></struct>
      <struct name="Pair"><field name="Both" type="byte" length="#ARG1# + #ARG2#"/></struct>
      ${toy(`<field name="A" type="Curve" template="float"/><field name="B" type="Curve" template="byte"/>
        <field name="C" type="Pair" arg1="1" arg2="B\\Kind"/>`)}`;
    expect(read(body, ['Toy', 1, f32(0.1, -2), 2, [3, 4, 5, 6], [7, 8, 9]])).toEqual({
      A: { Kind: 1, Steps: [{ At: 0.1 }, { At: -2 }] },
      B: {
        Kind: 2,
        Steps: [
          { At: 3, Slope: 4 },
          { At: 5, Slope: 6 },
        ],
      },
      C: { Both: [7, 8, 9] },
    });
  });

  test('inherited fields come first, and onlyT and excludeT go by descent', () => {
    const body = `<niobject name="Toy"><field name="Wheels" type="byte" onlyT="Car"/><field name="Legs" type="byte" excludeT="Car"/>
      <field name="Horn" type="byte" cond="Taxi"/></niobject>
      <niobject name="Car" inherit="Toy"/><niobject name="Taxi" inherit="Car"><field name="Fare" type="byte"/></niobject>`;
    expect(JSON.stringify(read(body, ['Taxi', 4, 1, 9]))).toBe('{"Wheels":4,"Horn":1,"Fare":9}');
    expect(read(body, ['Toy', 2])).toEqual({ Legs: 2 });
  });

  test('enums, flags and bitfields are shown by name, and a mask outranks a width', () => {
    const body = `<enum name="Hue" storage="byte"><option value="0x2" name="RED"/></enum>
      <bitflags name="Ways" storage="ushort"><option bit="0" name="Up"/><option bit="9" name="Left"/></bitflags>
      <bitfield name="Packed" storage="uint64"><member name="Lit" pos="0" width="6" mask="0x1" type="bool"/>
        <member name="Hue" pos="60" mask="0xF000000000000000" type="Hue"/></bitfield>
      <enum name="ToyHavokMaterial" storage="uint"/>
      ${toy(`<field name="Hues" type="Hue" length="2"/><field name="Ways" type="Ways"/><field name="P" type="Packed"/>
        <field name="Odd" type="byte" cond="(P &amp; 1) &amp;&amp; P >> 60 == P\\Hue"/><field name="Made Of" type="ToyHavokMaterial" length="2"/>`)}`;
    expect(read(body, ['Toy', 2, 3, u16(0x205), u32(3, 0x20000000), 7, u32(3741512247, 12)])).toEqual({
      Hues: ['RED', 3],
      Ways: ['Up', 'bit 2', 'Left'],
      P: { Lit: true, Hue: 'RED' },
      Odd: 7,
      'Made Of': ['Stone', 12],
    });
  });

  test('stopcond ends a block after what it inherits', () => {
    const body = `<niobject name="Named"><field name="Name" type="Title"/></niobject>
      <niobject name="Toy" inherit="Named" stopcond="Version >= 20.2.0.7 &amp;&amp; Name"><field name="Rest" type="byte"/></niobject>`;
    expect(read(body, ['Toy', u32(0)], { strings: ['kite'] })).toEqual({ Name: 'kite' });
    expect(read(body, ['Toy', u32(-1), 5])).toEqual({ Name: '', Rest: 5 });
    expect(read(body, ['Toy', words('kite'), 5], { version: '20.0.0.5' })).toEqual({ Name: 'kite', Rest: 5 });
  });
});

test('defaults go by type and by the version that verattr finds, and a module is named', () => {
  const xml =
    schemaWith(`<verattr name="num" access="Version" index="0"/><verattr name="user" access="User Version" index="1"/>
    <version id="PLAIN" num="20.2.0.7" user="0"/><version id="FANCY" num="20.2.0.7" user="1 2"/><module name="Nursery"/>
    ${toy(`<field name="Age" type="byte" default="1"><default onlyT="Car" value="2"/><default onlyT="Car" versions="FANCY" value="3"/></field>`)}
    <niobject name="Car" inherit="Toy" module="Nursery"/>`);
  const fieldsOf = (type: string, user: number) => inspect(xml, [[type, 0]], { user }).fieldsOf(0);
  const defaults = [fieldsOf('Toy', 2), fieldsOf('Car', 0), fieldsOf('Car', 2)].map(
    ({ fields }) => fields.at(0).byDefault,
  );
  expect(defaults).toEqual(['1', '2', '3']);
  expect(fieldsOf('Car', 0).lineage).toBe('Module Nursery · Inherits Toy');
});

test.each([
  ['1 + 2 * 3 - 4', 3],
  ['7 / 2 + 1 / 0', 3],
  ['1 | 2 == 2 && !0', 1],
  ['10 - 3 - 2', 5],
  ['0x3B00007650408 >> 44', 0x3b],
  ['0xFFFFFFFF & 0x80000001', 0x80000001],
  ['20.2.0.7 == 0x14020007', 1],
  ['3.4e+38 < INFINITY', 1],
  ['-Num 2 * (Has UV?)', -35],
])('%s is %d', (text, value) => {
  expect(parseExpression(text, expect.unreachable).evaluate(([name]) => name!.length)).toBe(value);
});

describe('faults', () => {
  test.each([
    ['<niftoolsxml>\n<struct></niftoolsxml>', 'mine.xml, line 2: it is not valid XML'],
    ['', 'mine.xml, line 1: it is not valid XML'],
    ['<html/>', 'mine.xml, line 1: it is not a nif.xml'],
    ['<niftoolsxml/>', 'mine.xml: it describes no Header'],
    [schemaWith('\r\n<niobject name="A" inherit="B"/>'), 'mine.xml, line 4: it inherits from B, which is not defined'],
    [schemaWith('<niobject name="A" inherit="B"/><niobject name="B" inherit="A"/>'), 'line 3: A inherits from itself'],
    [schemaWith('<enum name="A" storage="Words"/>'), 'line 3: A is stored as Words, which is no basic type'],
  ])('of a whole schema name the file and the line (%#)', (xml, message) => {
    expect(() => parse(xml)).toThrow(message);
  });

  test('a schema may be in UTF-16, or start with a byte order mark', () => {
    for (const encoding of ['utf16le', 'utf8'] as const) {
      expect(readSchema(Buffer.from(`\ufeff${schemaWith('')}`, encoding), 'mine.xml').types.has('Footer')).toBe(true);
    }
  });

  test.each([
    ['type="byte" cond="process.exit(1)"', 'cond "process.exit(1)": "." is not expected'],
    ['type="byte" length="(1 + 2"', 'length "(1 + 2": it ends too soon'],
    ['type="byte" vercond="#WHAT#"', 'vercond "#WHAT#": "#WHAT#" is not expected'],
    ['type="byte" since="soon"', 'since "soon" is not a version'],
    ['type="constructor"', 'the type constructor is not defined'],
  ])('of one field spoil only the blocks that have it: %s', (attributes, problem) => {
    const xml = schemaWith(`<niobject name="Sound"/>\n${toy(`<field name="A" ${attributes}/>`)}`);
    const { blocks, warnings } = inspect(xml, [['Toy', 1], ['Sound']]);
    expect(formatDiagnostics(warnings)).toContain(`mine.xml, line 4: ${problem}`);
    expect(blocks.map((block) => block.problem)).toEqual([expect.stringContaining(problem), undefined]);
  });

  test.each([
    ['<field name="All" type="float" length="N"/>', 'ends after 4 of the .*17179869180 bytes'],
    ['<field name="All" type="Words" length="N"/>', 'Length: the block ends after 0 of'],
    ['<field name="All" type="byte" length="N" width="0"/>', 'All: it has more items than the file could hold'],
    ['<field name="All" type="byte" length="0 - 1"/>', 'All: its length is -1'],
    ['<field name="All" type="Loop"/>', 'Loop is nested more than 48 deep'],
    ['', 'the fields leave 4 bytes unread'],
  ])('of a block keep the fields before them: %s', (field, problem) => {
    const loop = '<struct name="Loop"><field name="Again" type="Loop"/></struct>';
    const structure = inspect(schemaWith(loop + toy(`<field name="N" type="uint"/>${field}`)), [['Toy', u32(-1, 0)]]);
    expect(structure.isWhole).toBe(false);
    expect(formatDiagnostics(structure.warnings)).toEqual([
      expect.stringMatching(`^toy.nif, block 0 \\(Toy\\).*${problem}`),
    ]);
    expect(partsToJson(structure.fieldsOf(0).fields)).toEqual({ N: 0xffffffff });
  });

  test('an unknown type is skipped where there are sizes, and named where there are none', () => {
    const xml = schemaWith(toy('<field name="A" type="byte"/>'));
    const blocks: RawBlock[] = [
      ['Stranger', 1, 2, 3],
      ['Toy', 4],
    ];
    expect(partsToJson(inspect(xml, blocks).fieldsOf(1).fields)).toEqual({ A: 4 });
    const old = inspect(xml, blocks, { version: '20.0.0.5' });
    expect(formatDiagnostics(old.warnings)).toEqual([
      'toy.nif: mine.xml does not describe Stranger. Choose a newer schema',
      'toy.nif: 1 block after that cannot be found',
    ]);
    expect(old.blocks.map(({ type }) => type)).toEqual(['Stranger', 'Toy']);
  });
});

test('a big-endian file of a version too new for the preview is read through the schema', () => {
  const big = (...values: number[]) => values.flatMap((value) => u32(value).toReversed());
  const header = [Buffer.from('Gamebryo File Format, Version 20.6.0.0\n'), u32(0x14060000), [0], u32(0, 1)];
  const tables = [[0, 1], big(3), Buffer.from('Toy'), [0, 0], big(4, 0, 0, 0)];
  const bytes = Uint8Array.from([...header, ...tables, big(258), big(1, 0)].flatMap((part) => Array.from(part)));
  const structure = fullStructure(
    parse(schemaWith(toy('<field name="A" type="uint"/>'))),
    bytes,
    'toy.nif',
    () => undefined,
  );
  expect(structure).toMatchObject({ format: 'NIF 20.6.0.0', isWhole: true });
  expect(partsToJson(structure.fieldsOf(0).fields)).toEqual({ A: 258 });
});
