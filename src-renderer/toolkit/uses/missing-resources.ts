import type { Need } from '../../../src-shared/api/uses.js';
import type { Diagnostic } from '../../../src-shared/diagnostics/diagnostic.js';
import { counted } from '../../../src-shared/names.js';

export interface MissingResource {
  readonly name: string;
  /** Such as `texture` or `supermodel`. */
  readonly role: string;
  readonly referrers: readonly string[];
}

/** @param diagnostics Of code `missing-resource`. */
export function toMissingResources(diagnostics: readonly Diagnostic[], needs: readonly Need[] = []): MissingResource[] {
  const needsByName = Map.groupBy(findMissingNeeds(needs), ({ name }) => name);
  return diagnostics.map(({ resource, data }) => {
    const [name, role] = [String(data?.['name']), String(data?.['role'])];
    const need = needsByName.get(name)?.find((each) => each.role === role);
    return { name, role, referrers: need?.referrers ?? (resource === undefined ? [] : [resource]) };
  });
}

export function findMissingNeeds(needs: readonly Need[]): MissingResource[] {
  return needs.flatMap(({ name, isMissing, wantedAs: role, askedBy: referrers }) =>
    isMissing ? { name, role, referrers } : [],
  );
}

function countRole(count: number, role: string): string {
  return counted(count, role, /(s|x|sh|ch)$/.test(role) ? `${role}es` : `${role.replace(/(?<![aeiou])y$/, 'ie')}s`);
}

/** Such as `2 missing textures`, or `3 missing: 2 textures, 1 supermodel`. */
export function summarizeMissing(resources: readonly MissingResource[]): string {
  const byRole = [...Map.groupBy(resources, ({ role }) => role)];
  if (byRole.length === 1) return countRole(resources.length, `missing ${byRole[0]![0]}`);
  const roleCounts = byRole.map(([role, group]) => countRole(group.length, role));
  return `${resources.length.toLocaleString('en')} missing: ${roleCounts.join(', ')}`;
}
