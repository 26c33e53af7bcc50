import { NodeIO } from '@gltf-transform/core';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { assemble } from '../../src-main/workbench/assemble.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { writeTga } from '../../src-shared/image/tga-writer.js';
import { exportOne, openFiles } from '../support/workspace.js';

const triangle = (parent: string) =>
  `node trimesh face\nparent ${parent}\nbitmap paint\nverts 3\n0 0 0\n1 0 0\n0 0 1\nfaces 1\n0 1 2 1 0 0 0 0\nendnode\n`;
const model = (nodes: string) => `newmodel m\nnode dummy n0\nparent NULL\nendnode\n${nodes}donemodel m\n`;

test("an exporter's log before the model is not taken for nodes", async () => {
  const session = await openFiles({ 'm.mdl': `Node "face" has a scale that is not 1\n${model(triangle('n0'))}` });
  const { nodes, warnings } = assemble(session, { name: 'm.mdl' }).scene;
  expect({ names: nodes.map(({ name }) => name), warnings }).toEqual({ names: ['n0', 'face'], warnings: [] });
});

test('scales that overflow fail the export by name', async () => {
  const chain = [1, 2, 3, 4, 5, 6].map((node) => `node dummy n${node}\nparent n${node - 1}\nscale 1e8\nendnode\n`);
  const session = await openFiles({ 'm.mdl': model(chain.join('') + triangle('n6')) });
  await expect(exportOne(session, 'm.mdl')).rejects.toThrow('m.mdl: its nodes are scaled or moved beyond');
});

test('an additive texture is exported clear where it is dark, with a warning', async () => {
  const paint = writeTga({ width: 2, height: 1, pixels: Uint8Array.of(0, 0, 0, 255, 100, 20, 0, 255) });
  const session = await openFiles({
    'm.mdl': model(triangle('n0')),
    'paint.tga': paint,
    'paint.txi': 'blending additive',
  });
  const { file, warnings } = await exportOne(session, 'm.mdl');
  const [material] = (await new NodeIO().read(file)).getRoot().listMaterials();
  expect(material!.getAlphaMode()).toBe('BLEND');
  expect([...decode(material!.getBaseColorTexture()!.getImage()!).data]).toEqual([0, 0, 0, 0, 255, 51, 0, 100]);
  expect(formatDiagnostics(warnings)).toEqual([expect.stringContaining('no additive blending')]);
});
