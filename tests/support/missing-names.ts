import type { Session } from '../../src-main/workbench/session.js';
import { withoutExtension } from '../../src-shared/names.js';
import type { Finding } from '../../src-shared/toolkit/check/findings.js';
import { answersOf } from './uses.js';

/** The rows that name a finding's resource, or else the files, or else the module. */
function getReferrers({ cases, culprits, rivals }: Finding): readonly string[] {
  const rows = cases.flatMap((each) => /^\S+ (\S+:\d+)$/.exec(each)?.[1] ?? []);
  const files = culprits.filter((culprit) => !cases.some((each) => each.startsWith(`${culprit} `)));
  return [...rows, ...files, ...rivals];
}

/** Asks `used-by` for each missing name in `findings`, with and without extension. Returns what it fails to list. */
export async function findUnlistedReferrers(session: Session, findings: readonly Finding[]): Promise<string[]> {
  const answers = await answersOf(session);
  const getUsers = (name: string): string[] | undefined => {
    try {
      return answers.usersOf(name, false).users.map((user) => user.name);
    } catch {
      return undefined;
    }
  };
  return findings
    .filter(({ rule }) => rule.startsWith('missing-'))
    .flatMap((finding) => {
      const { rule, resource } = finding;
      return [...new Set([resource, withoutExtension(resource)])].flatMap((name) => {
        const users = getUsers(name);
        if (!users?.length) return `${rule} ${name}: no user, expected ${getReferrers(finding).join()}`;
        const unlisted = getReferrers(finding).filter((referrer) => !users.includes(referrer));
        return unlisted.map((referrer) => `${rule} ${name}: ${referrer} is not listed`);
      });
    });
}
