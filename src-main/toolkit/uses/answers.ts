import { FormatError } from '../../../src-shared/bytes/format-error.js';
import type { Copy } from '../../../src-shared/games/resources.js';
import { baseName, withForwardSlashes, withoutExtension } from '../../../src-shared/names.js';
import type { User } from '../../../src-shared/toolkit/uses/graph.js';
import { didYouMean } from '../../../src-shared/suggest.js';
import type { Session } from '../../workbench/session.js';
import { findMounted, findOnDisk, rowListOf } from '../../workbench/targets.js';
import type { Survey } from './survey.js';
import { similarNames } from '../../workbench/similar-names.js';

export const CANDIDATES_ONLY = 'These are candidates only: a script can make up the name of any file.';

export interface Users {
  readonly users: readonly User[];
  /** What the user should know to read the answer. */
  readonly note?: string;
}

/** What a survey can tell about one session. */
export class Answers {
  private candidates?: number[];

  constructor(
    private readonly session: Session,
    readonly survey: Survey,
  ) {}

  /** `asked` may be a row, lack its extension, or be missing. Throws when it is not there and nothing names it. */
  usersOf(asked: string, all: boolean): Users {
    const { session } = this;
    const { graph } = this.survey;
    const resources = session.resources();
    const lower = withForwardSlashes(asked).toLowerCase();
    const file = resources.has(lower) ? undefined : findOnDisk(session, asked);
    const mounted = file && findMounted(session, file)?.name;
    const isPath = file !== undefined && lower.includes('/');
    const name = mounted ?? (isPath ? baseName(lower) : lower);
    const names = graph.namesFor(name);
    const exists = isPath || this.exists(name);
    if (names.length > 0) {
      return { users: graph.usersOf(names, all), note: exists ? undefined : `${name} is missing.` };
    }
    if (!exists)
      throw new FormatError(
        asked,
        `there is no such resource, and nothing names it${didYouMean(similarNames(session, asked))}`,
      );
    const [winner] = session.mount.rules.explain(resources, name).rivals;
    if (!winner || !graph.hasUsers(winner.name)) return { users: [] };
    return { users: graph.usersOf([winner.name], all), note: `The game takes ${winner.name} in its place.` };
  }

  /** The winning copies that nothing is seen to use, in order of name. `layers` are positions. */
  unused(layers?: readonly number[]): Copy[] {
    const { catalog, mount } = this.session;
    const hasUsers = (name: string): boolean => this.survey.graph.hasUsers(name);
    if (!this.candidates) {
      const { rules } = mount;
      // Without the game's knowledge, a subject is taken to be there for its own sake.
      const isSuspect =
        rules.references?.suspects(this.session.resourcesInPassing(), hasUsers) ?? ((name) => !rules.isSubject(name));
      this.candidates = [...catalog.search.find({})].filter((id) => {
        const name = catalog.nameOf(id);
        return !hasUsers(name) && isSuspect(name);
      });
    }
    return this.candidates
      .filter((id) => layers?.includes(catalog.layerOf(id)) ?? true)
      .map((id) => catalog.copyOf(id));
  }

  private exists(name: string): boolean {
    const { session } = this;
    const { catalog, mount } = session;
    const resources = session.resources();
    const rows = rowListOf(session, name);
    if (rows) return rows.names(resources).includes(name);
    const table = mount.rules.references?.tableOf(name);
    if (resources.has(table ?? name) || mount.sideFiles.some((file) => file.name === name)) return true;
    return catalog.search.find({ text: name }).some((id) => withoutExtension(catalog.nameOf(id)) === name);
  }
}
