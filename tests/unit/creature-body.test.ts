import { describe, expect, test } from 'vitest';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { byte, int, word } from '../../src-shared/games/nwn/writers/gff-builder.js';
import { posedGeometries } from '../../src-shared/scene/deform.js';
import { Poser } from '../../src-shared/scene/pose.js';
import { animation, flatTga, imageOf, model, node, plt, RED, rounded, TRIANGLE } from '../support/art.js';
import { APPEARANCE, BASE_ITEM, bytes, drawn, dress, item, PARTS, pieces } from '../support/creatures.js';
import { placeOf, SKELETON, wearing } from '../support/creatures.js';

const inArmour = (values: Record<string, number>) => wearing({ armour: item(BASE_ITEM.armour, values) });

describe('which part a slot shows', () => {
  const numbered = PARTS.map(([name, hook, field], row) => ({
    hook,
    field,
    number: 10 + row,
    piece: `pmh0_${name}0${10 + row}`,
  }));
  const files = pieces(...numbered.map(({ piece }) => piece));
  const fieldsOf = (label: (field: string) => string) =>
    Object.fromEntries(numbered.map(({ field, number }) => [label(field), number]));

  test.each([
    ['the body', bytes(fieldsOf((field) => (field === 'RFoot' ? 'ArmorPart_RFoot' : `BodyPart_${field}`)))],
    ['an armour', inArmour(fieldsOf((field) => `ArmorPart_${field}`))],
  ])('each of the 18 fields of %s puts its part on its node', async (_, fields) => {
    const dressed = await dress(files, fields);
    expect(numbered.map(({ piece }) => placeOf(dressed, piece)?.hook)).toEqual(numbered.map(({ hook }) => hook));
  });

  test.each([
    { body: 2, armour: 5, shown: ['pmh0_chest005'] },
    { body: 0, armour: 5, shown: ['pmh0_chest005'] },
    { body: 2, armour: 1, shown: ['pmh0_chest002'] },
    { body: 0, armour: 1, shown: ['pmh0_chest001'] },
    { body: 2, armour: 0, shown: ['pmh0_chest002'] },
    { body: 0, armour: 0, shown: [] },
  ])('body $body under armour $armour shows $shown', async ({ body, armour, shown }) => {
    const chests = pieces('pmh0_chest000', 'pmh0_chest001', 'pmh0_chest002', 'pmh0_chest005');
    const fields = { BodyPart_Torso: byte(body), ...inArmour({ ArmorPart_Torso: armour }) };
    expect(drawn(await dress(chests, fields))).toEqual(shown);
  });

  test('a bare body has head 1 and parts 1, with no belt or shoulders', async () => {
    const all = pieces('pmh0_head001', 'pmh0_chest001', 'pmh0_belt001', 'pmh0_shol001', 'pmh0_shor001');
    expect(drawn(await dress(all))).toEqual(['pmh0_chest001', 'pmh0_head001']);
  });

  test('the wide fields, with labels cut to 16 characters, outrank the old ones', async () => {
    const wide = ['pmh0_bicepl300', 'pmh0_footr301', 'pmh0_head1000', 'pmh0_pelvis302'];
    const dressed = await dress(pieces(...wide), {
      ...bytes({ Appearance_Head: 1, BodyPart_LBicep: 1 }),
      xAppearance_Head: word(1000),
      xBodyPart_LBicep: word(300),
      xArmorPart_RFoot: word(301),
      ...wearing({ armour: { ...item(BASE_ITEM.armour, { ArmorPart_Pelvis: 46 }), xArmorPart_Pelvi: word(302) } }),
    });
    expect(drawn(dressed)).toEqual(wide);
  });

  test.each([
    [1, 'pfh0_chest001'],
    [2, 'pmh0_chest001'],
    [4, 'pmh0_chest001'],
  ])('gender %i takes %s', async (gender, shown) => {
    expect(drawn(await dress(pieces('pmh0_chest001', 'pfh0_chest001'), { Gender: byte(gender) }))).toEqual([shown]);
  });
});

describe('fallbacks', () => {
  const halfOrc = (phenotype: number) => ({
    Appearance_Type: word(APPEARANCE.halfOrc),
    Gender: byte(1),
    Phenotype: int(phenotype),
  });

  test.each([
    { phenotype: 2, present: ['pfo2', 'pfo0'], shown: ['pfo2_chest001'] },
    { phenotype: 2, present: ['pfo0'], shown: ['pfo0_chest001'] },
    { phenotype: 3, present: ['pfo2', 'pfo0'], shown: ['pfo2_chest001'] },
    { phenotype: 3, present: ['pfo0'], shown: [] },
    { phenotype: 0, present: ['pfh0', 'pmo0', 'pmh0'], shown: [] },
  ])('phenotype $phenotype with models for $present shows $shown', async ({ phenotype, present, shown }) => {
    const dressed = await dress(pieces(...present.map((prefix) => `${prefix}_chest001`)), halfOrc(phenotype));
    expect(drawn(dressed)).toEqual(shown);
    expect(dressed.scene.missing.includes(`pfo${phenotype}_chest001`)).toBe(shown.length === 0);
  });

  test("the skeleton is the phenotype's own, or else that of phenotype 0", async () => {
    const skeletonOf = async (phenotype: number) =>
      (await dress({ 'pfo2.mdl': SKELETON }, halfOrc(phenotype))).files.find(({ name }) => /^pfo\d\.mdl/.test(name));
    expect([await skeletonOf(2), await skeletonOf(3)]).toMatchObject([{ name: 'pfo2.mdl' }, { name: 'pfo0.mdl' }]);
  });

  const chain = [...['pfo2', 'pfo0', 'pfh0', 'pmh0'].map((prefix) => `${prefix}_chest001.plt`), 'hide.tga'];

  test.each(chain)('a part takes %s when those before it are absent', async (first) => {
    const textures = chain
      .slice(chain.indexOf(first))
      .map((name) => [name, name.endsWith('plt') ? plt([0]) : flatTga(RED)]);
    const { scene } = await dress({ ...pieces('pfo2_chest001'), ...Object.fromEntries(textures) }, halfOrc(2));
    expect(imageOf(scene, 'chest').resource).toBe(first);
  });
});

test('a part keeps its own offset, follows its node, and is not driven by a track of the same name', async () => {
  const mesh = node('trimesh', 'torso_g', 'root', 'position 0 0 0.25', TRIANGLE);
  const dressed = await dress({ 'pmh0_chest001.mdl': model(mesh) });
  const [posed] = posedGeometries(new Poser(dressed.scene), dressed.clip('walk'), 0.5);
  expect(rounded(posed!.positions.subarray(0, 3))).toEqual([0, 1.25, 0]);
});

test("a skinned part binds to the skeleton's bones", async () => {
  const skin = node('skin', 'neck', 'root', TRIANGLE, 'weights 3', 'torso_g 1', 'neck_g 1', 'neck_g 1');
  const dressed = await dress({ 'pmh0_neck001.mdl': model(skin) });
  const [posed] = posedGeometries(new Poser(dressed.scene), dressed.clip('walk'), 1);
  expect(rounded(posed!.positions.subarray(0, 6))).toEqual([0, 2, 0, -1, 0, 0]);
});

test('a damaged part, and one whose node the skeleton lacks, are named and the rest is shown', async () => {
  const dressed = await dress({
    ...pieces('pmh0_head001', 'pmh0_neck001'),
    'pmh0.mdl': model(node('dummy', 'head_g', 'root'), node('dummy', 'torso_g', 'root'), animation('walk', 1)),
    'pmh0_chest001.mdl': '\0\0\0\0\x01',
  });
  expect(drawn(dressed)).toEqual(['pmh0_head001']);
  expect(formatDiagnostics(dressed.scene.warnings)).toEqual([
    expect.stringContaining('pmh0_chest001'),
    expect.stringContaining('neck_g'),
  ]);
});

test('a blueprint whose appearance is past the table fails by name', async () => {
  await expect(dress({}, { Appearance_Type: word(900) })).rejects.toThrow(/^a\.utc: row 900 of appearance\.2da/);
});

describe('options', () => {
  const files = pieces('pmh0_chest001', 'pmh0_chest005', 'pfh0_chest005', 'pfh2_chest007', 'pfh2_head002');
  const armoured = inArmour({ ArmorPart_Torso: 5 });

  test.each([
    [{ sex: 'female' }, ['pfh0_chest005']],
    [{ armour: 'none' }, ['pmh0_chest001']],
    [{ chest: '0' }, []],
    [{ sex: 'female', phenotype: '2', chest: '7', head: '2' }, ['pfh2_chest007', 'pfh2_head002']],
  ])('%j shows %j', async (options, shown) => {
    expect(drawn(await dress(files, armoured, options))).toEqual(shown);
  });

  test('a control offers the parts that exist for this body', async () => {
    const controls = (await dress(files, armoured)).controls().flatMap((group) => group.controls);
    expect(controls.find(({ id }) => id === 'chest')).toMatchObject({
      value: '5',
      choices: [{ value: '0' }, { value: '1' }, { value: '5' }],
    });
  });

  test('a value that makes no sense is refused, naming the option', async () => {
    await expect(dress(files, {}, { chest: 'big' })).rejects.toThrow(/chest.*"big"/);
  });
});
