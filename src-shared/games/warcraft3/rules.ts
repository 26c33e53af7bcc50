import { FormatError } from '../../bytes/format-error.js';
import type { Rules } from '../game.js';
import { assembleModel } from './assembly/assemble.js';
import { CHECKS } from './checks/checks.js';
import { CONVERSIONS } from './conversions.js';
import { explain } from './explain.js';
import { readModel } from './formats/mdx/mdx.js';
import { modelJson } from './formats/mdx/views.js';
import { isModel } from './paths.js';
import { REFERENCES } from './references.js';
import { subjectLists, type Holdings } from './subjects.js';
import { view } from './view.js';

export function createRules(holdings: Holdings): Rules {
  return {
    subjectLists: subjectLists(holdings),
    rowLists: [],
    isSubject: isModel,
    assemble(resources, subject, options) {
      if (!isModel(subject)) throw new FormatError(subject, 'it is not a model (.mdx, .mdl)');
      return assembleModel(resources, subject, options);
    },
    view,
    toJson: (resources, name) =>
      isModel(name) ? resources.read(name, (...file) => modelJson(readModel(...file))) : undefined,
    explain,
    references: REFERENCES,
    checks: CHECKS,
    conversions: CONVERSIONS,
  };
}
