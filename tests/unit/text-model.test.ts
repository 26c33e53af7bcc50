import { describe, expect, test } from 'vitest';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { readMdl } from '../../src-shared/games/nwn/formats/mdl/mdl.js';
import { animation, model, node, rounded, TRIANGLE, triangleModel } from '../support/art.js';
import { bytesOf } from '../support/installs.js';

const read = (text: string) => readMdl(bytesOf(text), 'a.mdl');
const readNode = (kind: string, ...lines: string[]) => read(model(node(kind, 'n', 'root', ...lines))).nodes[1]!;
const treeOf = (text: string) => read(text).nodes.map(({ name, parent }) => `${name}<${parent}`);

describe('sloppy files', () => {
  const tidy = triangleModel('hide', 'position 1 2 3');

  test.each([
    ['capitals', tidy.replace(/\b(node|trimesh|verts|faces|position|endnode)\b/g, (word) => word.toUpperCase())],
    ['CRLF and tabs', tidy.replaceAll('\n', '\r\n\t').replaceAll(' ', ' \t')],
    ['NUL bytes', `${tidy.replace('verts 3', 'verts\x003')}\0\0\0`],
    ['comments and high bytes', tidy.replace('1 0 0\n', '1 0 0\n# \xe9\xff\n\n')],
    ['exponents', tidy.replace('position 1 2 3', 'position 1e-000 +2. 0.3E+001')],
    ['too high a count', tidy.replace('verts 3', 'verts 999999999').replace('faces 1', 'faces 7')],
    ['a list closed by endlist', tidy.replace('verts 3', 'verts').replace('tverts', 'endlist\ntverts')],
    ['exporter junk', tidy.replace('bitmap', 'wirecolor 1 1 1\nmultimaterial 2\nstone\nwood\nconstructor 1\nbitmap')],
    ['the misspelt setfillumcolor', tidy.replace('bitmap', 'setfillumcolor 1 1 1\nbitmap')],
    ['an animation scale of 0', tidy.replace('\n', '\nsetanimationscale 0\nsetsupermodel root Null\n')],
    ['a node name with spaces', tidy.replace('trimesh face', 'trimesh face of a cube')],
  ])('a file with %s reads as the tidy one does', (_, text) => {
    expect(text).not.toBe(tidy);
    const { nodes, warnings, animationScale, supermodel } = read(text);
    expect([warnings, animationScale, supermodel]).toEqual([[], 1, undefined]);
    expect(nodes[1]).toMatchObject({ name: 'face', mesh: { bitmap: 'hide', indices: Uint32Array.of(0, 1, 2) } });
    expect([...nodes[1]!.mesh!.positions]).toEqual([0, 0, 0, 1, 0, 0, 0, 0, 1]);
    expect([...nodes[1]!.controllers].map(([name, { values }]) => [name, ...values])).toEqual([['position', 1, 2, 3]]);
  });

  test('a repeated name is kept, and as a parent means the first in a depth-first walk', () => {
    const nodes = ['twin root', 'a twin', 'twin root', 'b TWIN'].map((pair) => pair.split(' '));
    const text = model(...nodes.map(([name, parent]) => node('dummy', name!, parent!)));
    expect(treeOf(text)).toEqual(['root<-1', 'twin<0', 'a<1', 'b<1', 'twin<0']);
  });

  test.each([
    ['a second root', node('dummy', 'a', 'NULL')],
    ['an unknown parent', node('dummy', 'a', 'nobody')],
    ['its own parent', node('dummy', 'a', 'a')],
    ['no endnode', 'node dummy a\nparent root'],
    ['a misspelt kind', node('emmiter', 'a', 'root')],
  ])('a node with %s hangs on the root, with a warning', (_, odd) => {
    const text = model(odd, node('dummy', 'b', 'a'));
    expect(treeOf(text)).toEqual(['root<-1', 'a<0', 'b<1']);
    expect(formatDiagnostics(read(text).warnings)).toEqual([expect.stringMatching(/^a\.mdl, line [56]: .*\(a\)\. \w/)]);
  });

  test("two nodes that are each other's parent are both kept", () => {
    expect(treeOf(model(node('dummy', 'a', 'b'), node('dummy', 'b', 'a')))).toEqual(['root<-1', 'a<0', 'b<1']);
  });

  test('faces with bad indices are dropped, with a warning', () => {
    const { nodes, warnings } = read(tidy.replace('faces 1', 'faces 3\n0 1 3 1 0 0 0 0\n0 -1 2 1 0 0 0 0'));
    expect(nodes[1]!.mesh!.indices).toHaveLength(3);
    expect(formatDiagnostics(warnings)).toEqual([
      expect.stringMatching(/^a\.mdl, line \d+: faces with bad vertex indices were dropped \(face\)/),
    ]);
  });

  test.each(['NaN', '1.#INF', '-1.#QNAN', '1e99'])('the coordinate %s becomes zero, with a warning', (odd) => {
    const { nodes, warnings } = read(tidy.replace('1 0 0', `${odd} 4 0`));
    expect([...nodes[1]!.mesh!.positions]).toEqual([0, 0, 0, 0, 4, 0, 0, 0, 1]);
    expect(formatDiagnostics(warnings)).toEqual([expect.stringMatching(/a\.mdl, line \d+: NaN.*face/)]);
  });

  test('an empty mesh is dropped with a warning, and its node stays', () => {
    const { nodes, warnings } = read(model(node('trimesh', 'void', 'root', 'verts 0', 'faces 0')));
    expect(nodes[1]).toMatchObject({ name: 'void', mesh: undefined });
    expect(formatDiagnostics(warnings)).toEqual([
      'a.mdl, line 5: empty meshes were dropped (void). Give each some faces, or make it a dummy',
    ]);
  });

  test('a file cut short gives what it has, and says so', () => {
    const { nodes, warnings } = read(tidy.slice(0, tidy.lastIndexOf('endnode')));
    expect(nodes[1]!.mesh!.indices).toHaveLength(3);
    expect(formatDiagnostics(warnings)).toContainEqual(expect.stringContaining('truncated'));
  });

  test.each(['', '<html>Not found</html>', 'newmodel a'])('%j is refused by name', (text) => {
    expect(() => read(text)).toThrow(/^a\.mdl: /);
  });
});

describe('normals', () => {
  // A floor of area 3 that faces +Z and a wall of area 4 that faces +Y meet along the X axis. Vertex 4 lies on vertex 0.
  const verts = 'verts 5\n0 0 0\n2 0 0\n0 3 0\n0 0 4\n0 0 0';
  function floorNormal(floorMask: number, wallMask: number, wallCorner = 0, ...lines: string[]) {
    const faces = `faces 2\n0 1 2 ${floorMask} 0 0 0 0\n${wallCorner} 3 1 ${wallMask} 0 0 0 0`;
    const { normals, indices } = readNode('trimesh', verts, faces, ...lines).mesh!;
    const normal = normals.subarray(indices[0]! * 3, indices[0]! * 3 + 3);
    return rounded(normal.map((value) => value / Math.hypot(...normal)));
  }

  test.each([
    [1, 1],
    [3, 6],
    [-2147483648, 2147483648],
  ])('faces with the masks %i and %i are smoothed, by area', (floor, wall) => {
    expect(floorNormal(floor, wall)).toEqual([0, 0.8, 0.6]);
  });

  test.each([
    [1, 2],
    [0, 0],
  ])('faces with the masks %i and %i keep their crease', (floor, wall) => {
    expect(floorNormal(floor, wall)).toEqual([0, 0, 1]);
  });

  test('vertices that merely coincide are not joined', () => {
    expect(floorNormal(1, 1, 4)).toEqual([0, 0, 1]);
  });

  test('normals in the file are used', () => {
    expect(floorNormal(1, 1, 0, `normals 5${'\n1 0 0'.repeat(5)}`)).toEqual([1, 0, 0]);
  });
});

describe('kinds of node', () => {
  test('a skin keeps the four largest weights of a vertex', () => {
    const { skin } = readNode('skin', TRIANGLE, 'weights 3', 'a 0.05 b 0.4 c 0.1 d 0.25 e 0.2', 'b 1', 'b 1').mesh!;
    expect([...skin!.joints.subarray(0, 4)].map((joint) => skin!.bones[joint])).toEqual(['b', 'd', 'e', 'c']);
  });

  test('too high a count of weights does not swallow the lines after them', () => {
    const { mesh } = readNode('skin', TRIANGLE, 'weights 9', 'a 1', 'a 1', 'a 1', 'bitmap hide', 'render 0');
    expect(mesh).toMatchObject({ bitmap: 'hide', render: false });
  });

  test('a dangly mesh pads its constraints with 0', () => {
    const { dangle } = readNode('danglymesh', TRIANGLE, 'period 6', 'constraints 2', '255', '10').mesh!;
    expect(dangle).toMatchObject({ period: 6, constraints: Float32Array.of(255, 10, 0) });
  });

  test('a walkmesh is not for drawing, and its tree is passed over', () => {
    const { mesh, controllers } = readNode('aabb', TRIANGLE, 'aabb 0 0 0 1 1 1 -1', '0 0 0 1 1 1 0', 'scale 2');
    expect([mesh?.render, controllers.get('scale')?.values[0]]).toEqual([false, 2]);
  });

  test.each([
    ['light', 'isdynamic 1\nshadow false\nflaresizes 2\n1\n3', { ndynamictype: 1, shadow: 0, flaresizes: [1, 3] }],
    ['emitter', 'render Linked\nxgrid 4\nm_isTinted true', { render: 'Linked', xgrid: 4, m_istinted: 1 }],
    ['reference', 'refModel c_bat\nreattachable 1', { refmodel: 'c_bat', reattachable: 1 }],
    ['camera', 'unknown 1', undefined],
  ])('the kind %s is read with its properties', (kind, lines, properties) => {
    const found = readNode(kind, lines);
    expect([found.kind, found.properties]).toEqual([kind, properties]);
  });

  test("an animated mesh's samples are on the animation's node", () => {
    const sampled = node('animmesh', 'n', 'root', 'sampleperiod 0.5', 'animverts 2', '1 2 3', '4 5 6');
    const { animations } = read(model(node('animmesh', 'n', 'root', TRIANGLE), animation('wave', 1, sampled)));
    expect(animations[0]!.nodes[1]!.samples).toMatchObject({
      period: 0.5,
      positions: Float32Array.of(1, 2, 3, 4, 5, 6),
    });
  });

  test.each([
    ['0 0 5 1.5707963', rounded([0, 0, Math.SQRT1_2, Math.SQRT1_2])],
    ['0 0 0 0', [0, 0, 0, 1]],
    ['0 0 0 3.1415927', [1, 0, 0, 0]],
  ])('the orientation %s is an axis and an angle', (text, quaternion) => {
    expect(rounded(readNode('dummy', `orientation ${text}`).controllers.get('orientation')!.values)).toEqual(
      quaternion,
    );
  });
});
