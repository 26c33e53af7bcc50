import { formatDiagnostics } from '../../diagnostics/diagnostic.js';
import type { BlockId, Structure } from '../../games/structure.js';
import { outline } from './outline.js';
import { partsToJson } from './rows.js';

export function blockToJson(structure: Structure, block: BlockId): object {
  const facts = typeof block === 'number' ? structure.blocks[block] : { type: block };
  return { ...facts, fields: partsToJson(structure.fieldsOf(block).fields) };
}

export function structureToJson(structure: Structure, hasFields = false): object {
  const { format, roots, blocks, isWhole, warnings } = structure;
  const unreached = new Set(
    outline(blocks, roots).flatMap((line) => (line.isUnreached && !line.isRepeat ? line.index : [])),
  );
  const fieldsOf = (block: BlockId): unknown => (hasFields ? partsToJson(structure.fieldsOf(block).fields) : undefined);
  return {
    format,
    isWhole,
    warnings: formatDiagnostics(warnings),
    roots,
    header: partsToJson(structure.fieldsOf('header').fields),
    blocks: blocks.map((block) => ({
      ...block,
      unreached: unreached.has(block.index) || undefined,
      fields: fieldsOf(block.index),
    })),
    footer: fieldsOf('footer'),
  };
}
