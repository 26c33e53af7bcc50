import { Format, GLB_BUFFER, Logger, VertexLayout, WebIO, type Document } from '@gltf-transform/core';
import { encodeUtf8 } from '../../bytes/code-pages.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { UniqueNames } from '../../names.js';
import type { Clip, Scene } from '../../scene/scene.js';
import { companionName, createCompanionName, type Exported } from '../exported.js';
import { approximationsOf } from '../surface.js';
import { buildDocument } from './document.js';
import { packGlb } from './glb.js';

/** glTF allows no more bytes to an interleaved vertex, and one with dozens of influences has more. */
const WIDEST_VERTEX = 252;

/** Only its in-memory writer is used. */
function writerFor(document: Document): WebIO {
  const primitives = document
    .getRoot()
    .listMeshes()
    .flatMap((mesh) => mesh.listPrimitives());
  const widths = primitives.map((primitive) =>
    primitive.listAttributes().reduce((sum, each) => sum + each.getElementSize() * each.getComponentSize(), 0),
  );
  const layout = widths.some((width) => width > WIDEST_VERTEX) ? VertexLayout.SEPARATE : VertexLayout.INTERLEAVED;
  return new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).setVertexLayout(layout);
}

export async function exportGlb(scene: Scene, clips: readonly Clip[], stem: string): Promise<Exported> {
  const { document, finish } = buildDocument(scene, clips);
  const { json, resources } = await writerFor(document).writeJSON(document, { format: Format.GLB });
  finish(json);
  const bytes = packGlb(json, resources[GLB_BUFFER]);
  return { files: [{ name: `${stem}.glb`, bytes }], warnings: approximations(scene) };
}

export async function exportGltf(scene: Scene, clips: readonly Clip[], stem: string): Promise<Exported> {
  const { document, finish } = buildDocument(scene, clips);
  const names = new UniqueNames();
  for (const buffer of document.getRoot().listBuffers()) buffer.setURI(`${companionName(stem)}.bin`);
  for (const texture of document.getRoot().listTextures()) {
    texture.setURI(names.claim(createCompanionName(stem, texture.getName()), '.png'));
  }
  const { json, resources } = await writerFor(document).writeJSON(document);
  finish(json);
  return {
    files: [
      { name: `${stem}.gltf`, bytes: encodeUtf8(JSON.stringify(json)) },
      ...Object.entries(resources).map(([name, bytes]) => ({ name, bytes, isRequired: name.endsWith('.bin') })),
    ],
    warnings: approximations(scene),
  };
}

function approximations(scene: Scene): Diagnostic[] {
  return approximationsOf(scene, 'glTF', 'exported as metalness');
}
