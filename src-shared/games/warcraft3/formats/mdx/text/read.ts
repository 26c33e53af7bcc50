import { transcodeMarkedFile, type TextEncoding } from '../../../../../bytes/code-pages.js';
import { FormatError } from '../../../../../bytes/format-error.js';
import { rejectUnmarkedUtf16 } from '../../../../../bytes/text-file.js';
import type { Origin } from '../../../../../diagnostics/diagnostic.js';
import { type Draft, emptyModel } from '../defaults.js';
import { joinHdLayers } from '../hd-materials.js';
import type { Model, NodeKind } from '../model.js';
import { versionWarnings } from '../versions.js';
import { FACE_EFFECT, HEADER, TEXTURE, TEXTURE_ANIMATION, VERSION } from './layouts.js';
import { NODES } from './node-layouts.js';
import { readCamera, readGeoset, readGeosetAnimation, readMaterial, readNode, readSequence } from './read-records.js';
import { applyRemarks } from './remarks.js';
import { Scope, toInteger } from './scope.js';
import { emptyBlock, Parser } from './syntax.js';

const KINDS = new Map(Object.entries(NODES).map(([kind, { keyword }]) => [keyword.toLowerCase(), kind as NodeKind]));

/** The blocks alone, with materials as they are stored and without what the remarks add. */
export function readBlocks(bytes: Uint8Array, source: Origin, encoding?: TextEncoding): Draft {
  const model = emptyModel(false, encoding);
  const parser = new Parser(bytes, model);
  const all = parser.parse();
  const statements = all.filter(({ block }) => block);
  if (!statements.some(({ keyword }) => /^(Version|Model)$/i.test(keyword))) {
    throw new FormatError(source, 'it is not a model: it has neither "MDLX" at its start nor a Version or Model block');
  }
  const file = new Scope(
    { keyword: 'a model', line: 1, numbers: [], block: { ...emptyBlock(), statements } },
    model.warnings,
  );
  const stray = all.find(({ block }) => !block);
  if (stray) file.warn(`text outside every block, from "${stray.keyword.slice(0, 40)}" on, was left out`, stray);
  const list = <Item>(keyword: string, item: string, read: (scope: Scope) => Item): Item[] =>
    file.each(keyword, (scope) => scope.each(item, read)).flat();

  const { version } = file.inner('Version', (scope) => scope.fields(VERSION));
  model.version = version;
  file.inner('Model', (scope) => {
    for (const { keyword } of scope.block.statements) if (/^Num/i.test(keyword)) scope.all(keyword);
    Object.assign(model, scope.fields(HEADER), { name: scope.name, extent: scope.extent() });
  });
  model.sequences = list('Sequences', 'Anim', readSequence);
  model.globalSequences = file
    .each('GlobalSequences', (scope) => scope.all('Duration').map(({ numbers }) => toInteger(numbers[0] ?? 0) >>> 0))
    .flat();
  model.textures = list('Textures', 'Bitmap', (scope) => ({
    ...scope.fields(TEXTURE),
    flags: scope.flags(TEXTURE),
  }));
  model.materials = list('Materials', 'Material', readMaterial);
  model.textureAnimations = list('TextureAnims', 'TVertexAnim', (scope) => scope.fields(TEXTURE_ANIMATION));
  model.geosets = file.each('Geoset', (scope) => readGeoset(scope, version));
  model.geosetAnimations = file.each('GeosetAnim', readGeosetAnimation);
  for (const statement of statements) {
    const kind = KINDS.get(statement.keyword.toLowerCase());
    if (kind) model.nodes.push(file.within(statement, (scope) => readNode(scope, kind, model.nodes.length)));
  }
  for (const keyword of KINDS.keys()) file.all(keyword);
  model.pivots = new Float32Array(file.all('PivotPoints').flatMap((each) => file.rows(each, 3)));
  model.cameras = file.each('Camera', readCamera);
  model.faceEffects = file.each('FaceFX', (scope) => ({
    ...scope.fields(FACE_EFFECT),
    target: scope.name,
  }));
  model.bindPose = new Float32Array(file.inner('BindPose', (scope) => scope.rows(scope.one('Matrices'), 12)));
  file.finish();
  model.warnings.unshift(...versionWarnings(version));
  return model;
}

export function readTextModel(stored: Uint8Array, source: Origin, encoding?: TextEncoding): Model {
  rejectUnmarkedUtf16(stored, source);
  // Strings are decoded one by one, as in a binary file.
  const transcoded = transcodeMarkedFile(stored);
  const bytes = transcoded ?? stored;
  const model = readBlocks(bytes, source, transcoded ? 'utf-8' : encoding);
  applyRemarks(model, bytes);
  return { ...model, materials: model.materials.map(joinHdLayers) };
}
