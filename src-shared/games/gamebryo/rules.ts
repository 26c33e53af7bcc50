import type { Rules } from '../game.js';
import { assemble } from './assembly/assemble.js';
import { createChecks } from './checks.js';
import { explain } from './explain.js';
import type { Holdings } from './holdings.js';
import { NIF_STRUCTURES } from './inspector/structures.js';
import { isNifName } from './named-files.js';
import { REFERENCES } from './references.js';
import { subjectLists } from './subjects.js';
import { view } from './view.js';

export function createRules(holdings: Holdings): Rules {
  return {
    subjectLists: subjectLists(holdings),
    rowLists: [],
    structures: NIF_STRUCTURES,
    references: REFERENCES,
    checks: createChecks(holdings),
    isSubject: isNifName,
    assemble,
    view,
    toJson: () => undefined,
    explain: (resources, name) => explain(holdings, resources, name),
  };
}
