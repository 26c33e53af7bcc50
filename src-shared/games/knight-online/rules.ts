import { extensionOf } from '../../names.js';
import { explainOrder } from '../explain-order.js';
import type { Explanation, Rules } from '../game.js';
import type { Resources } from '../resources.js';
import { assemble, isSubject } from './assembly/assemble.js';
import { createChecks } from './checks.js';
import { readTable } from './formats/table.js';
import { REFERENCES } from './references.js';
import { ROW_LISTS, SUBJECT_LISTS } from './subjects.js';
import { columnNames } from './tables.js';
import { view } from './view.js';

export function createRules(hasClient: boolean): Rules {
  return {
    subjectLists: SUBJECT_LISTS,
    rowLists: ROW_LISTS,
    isSubject,
    assemble,
    view,
    toJson,
    explain,
    references: REFERENCES,
    checks: createChecks(hasClient),
  };
}

/** A table's numbers stay numbers. */
function toJson(resources: Resources, name: string): unknown {
  const table = extensionOf(name) === 'tbl' ? resources.load(name, readTable) : undefined;
  return table && { columns: columnNames(name, table), rows: table.rows };
}

function explain(resources: Resources, name: string): Explanation {
  return { rule: explainOrder(resources.copies(name), () => 'what is added last lies on top'), rivals: [] };
}
