import { messageOf } from '../../../src-shared/bytes/format-error.js';
import { formatDiagnostics } from '../../../src-shared/diagnostics/diagnostic.js';
import type { BlockId, Parts, Schema, Structure } from '../../../src-shared/games/structure.js';
import { counted } from '../../../src-shared/names.js';
import { blockToJson, structureToJson } from '../../../src-shared/toolkit/structure/json.js';
import { blockTitle, outline } from '../../../src-shared/toolkit/structure/outline.js';
import { findHome, resolveTyped } from '../../places.js';
import { ChosenSchemas, loadSchema, readStructure } from '../../toolkit/structure/schemas.js';
import { failureOf } from '../../workbench/batch.js';
import type { Session } from '../../workbench/session.js';
import { CallError, EXIT, printJson, printLines, printTable, report } from './terminal.js';

const MOST_ITEMS = 16;
const DEEPEST_INDENT = 24;

export interface BlocksFlags {
  readonly schema?: string | false;
  readonly block?: BlockId;
  readonly fields?: boolean;
  readonly all?: boolean;
  readonly copy?: number;
  readonly json?: boolean;
}

export function blocks(session: Session, name: string, flags: BlocksFlags): number {
  const { block, fields, all, copy, json } = flags;
  const schema = schemaFor(session, flags);
  let structure: Structure;
  try {
    structure = readStructure(session, { name, copy }, schema);
  } catch (error) {
    const failure = failureOf(name, error);
    if (json) printJson(failure);
    report('error', failure.error);
    return EXIT.subjectFailed;
  }
  if (typeof block === 'number' && !structure.blocks[block]) {
    throw new CallError(`${name} has no block ${block}. It has ${counted(structure.blocks.length, 'block')}, from 0`);
  }
  for (const warning of formatDiagnostics(structure.warnings)) report('warning', warning);
  if (json) printJson(block === undefined ? structureToJson(structure, fields) : blockToJson(structure, block));
  else if (block !== undefined) printBlock(structure, block, all);
  else if (!fields) printTree(structure);
  else for (const each of ['header', ...structure.blocks.keys(), 'footer'] as const) printBlock(structure, each, all);
  return EXIT.done;
}

function schemaFor(session: Session, { schema: asked, block, fields }: BlocksFlags): Schema | undefined {
  const parser = session.mount.rules.structures?.schema;
  if (!parser || asked === false) return undefined;
  const file = asked === undefined ? new ChosenSchemas(findHome().settings).get(parser.name) : resolveTyped(asked);
  if (file === undefined) {
    if (block !== undefined || fields) report('note', `For every field, give your ${parser.name} with --schema`);
    return undefined;
  }
  try {
    const schema = loadSchema(parser, file);
    if (asked === undefined) report('note', `Using ${file}, which was chosen in the window`);
    return schema;
  } catch (error) {
    if (asked !== undefined) throw new CallError(messageOf(error));
    report('warning', `${messageOf(error)}. It was chosen in the window, and is left out`);
    return undefined;
  }
}

function printTree({ format, blocks: all, roots }: Structure): void {
  printLines([`${format}, ${counted(all.length, 'block')}`]);
  printTable(
    outline(all, roots).map(({ index, depth, isRepeat, isUnreached }) => {
      const block = all[index]!;
      const notes = isRepeat ? ['shared'] : [isUnreached && depth === 0 && 'unreached', block.problem].filter(Boolean);
      const title = '  '.repeat(Math.min(depth, DEEPEST_INDENT)) + blockTitle(block);
      return [index, block.size ?? '', notes.length > 0 ? `${title}  (${notes.join('; ')})` : title];
    }),
  );
}

function printBlock(structure: Structure, id: BlockId, isAll = false): void {
  const rows: string[][] = [];
  const add = (parts: Parts, indent: string): void => {
    const count = parts.isList && !isAll ? Math.min(parts.count, MOST_ITEMS) : parts.count;
    for (let index = 0; index < count; index++) {
      const { label, type, text, parts: inner } = parts.at(index);
      rows.push([indent + label, type, text]);
      // A vector's text is all of it.
      if (inner && (inner.isList || !inner.isNumbers || text === '')) add(inner, `${indent}  `);
    }
    if (count < parts.count) rows.push([`${indent}…`, '', `${parts.count - count} more; --all prints them`]);
  };
  add(structure.fieldsOf(id).fields, '  ');
  const block = typeof id === 'number' ? structure.blocks[id] : undefined;
  printLines([block ? `${id} ${blockTitle(block)}${block.problem ? `  (${block.problem})` : ''}` : String(id)]);
  printTable(rows);
}
