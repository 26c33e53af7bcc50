import { hasTag } from '../../../bytes/byte-reader.js';
import type { Diagnostic } from '../../../diagnostics/diagnostic.js';
import type { CheckContext, Checks, Lack } from '../../checks.js';
import type { Copy, Decoder } from '../../resources.js';
import { MODEL_CODES } from '../formats/mdx/diagnostics.js';
import { readModel } from '../formats/mdx/mdx.js';
import { isModel } from '../paths.js';
import { readTexture } from '../textures.js';
import { Holdings, isBase } from './holdings.js';
import { checkUse, findMisplaced } from './imports.js';
import { isTexture, mayBeStock, pathOf } from './map-paths.js';
import { checkStructure, checkTextures } from './models.js';
import { RULES, type GameFault } from './rules.js';
import { checkUnit } from './units.js';

/** The beta's BLP0 keeps its pixels in other files, and is not damaged for that. */
const readPixels: Decoder<unknown> = (bytes, source) => hasTag(bytes, 'BLP0') || readTexture(bytes, source).level(0);

export const CHECKS: Checks = {
  rules: RULES,
  isBase,
  // An installation lists files of other languages and graphics that it does not have.
  isExcused: (copy) => isBase(copy) && copy.unavailable !== undefined,
  ofEntry: ({ resources, order }, copy) => (isBase(copy) ? [] : checkUse(Holdings.of(order), resources, copy)),
  ofContent: checkContent,
  matters,
  isFault,
};

/** What the reader warned of has rules of its own. */
function isFault(_context: CheckContext, _subject: string, { code, layer }: Diagnostic): boolean {
  return layer !== undefined || !MODEL_CODES.has(code);
}

function checkContent({ resources, order }: CheckContext, copy: Copy): GameFault[] {
  const { name } = copy;
  if (isTexture(name)) resources.read(name, isBase(copy) ? readTexture : readPixels);
  const model = isModel(name) ? resources.load(name, readModel) : undefined;
  if (!model) return [];
  if (isBase(copy)) return checkStructure(name, model);
  const holdings = Holdings.of(order);
  return [
    ...checkStructure(name, model),
    ...checkTextures(holdings, resources, name, model),
    ...checkUnit(holdings, name, model),
  ];
}

function matters({ order }: CheckContext, _subject: string, { name, role, asker }: Lack): boolean {
  const holdings = Holdings.of(order);
  if (!holdings.hasGame && mayBeStock(pathOf(name))) return false;
  return role !== 'texture' || !findMisplaced(holdings, name, asker);
}
