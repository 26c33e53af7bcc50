import path from 'node:path';
import type { Page, Row } from '../../src-shared/api/lists.js';
import { SAVED_LOOKS_LIST } from '../../src-shared/look-file.js';
import type { ListQuery, Target } from '../../src-shared/requests.js';
import { rivalriesOf } from '../toolkit/explain/rivalries.js';
import { concatenateResults, createRowResult, type ListResult } from './list-result.js';
import { findResources, findSideFiles } from './resource-listing.js';
import type { SavedLookIndex } from './saved-look-index.js';
import type { Session } from './session.js';
import type { SubjectIndex } from './subject-index.js';
import { findMounted, isSubject } from './targets.js';

const MOST_KEPT_RESULTS = 4;
/** Of the files that have the searched name in different directories, when another list is open. */
const MAX_EXACT_MATCH_COUNT = 20;

interface SearchResult extends ListResult {
  readonly otherMatchCount?: number;
  /** Whether it can gain rows when more subjects' labels have been read. */
  readonly needsLabels: boolean;
}

/** The window's lists, filtered here and sent a page at a time. */
export class Listings {
  private readonly results = new Map<string, SearchResult>();

  /** @param onSubjectSearch Called before subjects are searched by text. */
  constructor(
    private readonly session: Session,
    private readonly subjects: SubjectIndex,
    private readonly savedLooks?: SavedLookIndex,
    private readonly onSubjectSearch?: () => void,
  ) {}

  /** Call it when searches would now find more. */
  forgetResults(): void {
    this.results.clear();
  }

  /** Does the slow work that a query needs, leaving room for other requests. */
  async prepare({ list, layer, likeness }: ListQuery): Promise<this> {
    if (list === 'subjects' && layer !== undefined) await this.subjects.findLayers();
    if (likeness) await rivalriesOf(this.session.catalog).compareAll(layer);
    return this;
  }

  /** @param targetToLocate Its index in the whole list is returned as `locatedIndex`. */
  page(query: ListQuery, offset: number, limit: number, targetToLocate?: Target): Page {
    if (offset === 0 && this.savedLooks?.rescanIfStale()) this.forgetResults();
    const result = this.run(query);
    const length = Math.max(0, Math.min(limit, result.total - offset));
    return {
      total: result.total,
      types: result.types,
      isPartial: result.needsLabels && !this.subjects.isDescribed,
      otherMatchCount: result.otherMatchCount,
      locatedIndex: targetToLocate && this.locate(result, targetToLocate),
      rows: Array.from({ length }, (_, step) => result.getRow(offset + step)),
    };
  }

  *targets(query: ListQuery, rows: readonly number[] | undefined, onlySubjects = false): Generator<Target> {
    const result = this.run(query);
    for (let at = 0; at < (rows?.length ?? result.total); at++) {
      const row = rows?.[at] ?? at;
      const target = row < result.total ? result.getTarget(row) : undefined;
      if (target && (!onlySubjects || isSubject(this.session, target.name))) yield target;
    }
  }

  private locate(result: ListResult, target: Target): number | undefined {
    const mounted = path.isAbsolute(target.name) ? findMounted(this.session, target.name) : undefined;
    return [target, mounted].map((each) => (each ? result.findIndex(each) : -1)).find((index) => index >= 0);
  }

  private run(query: ListQuery): SearchResult {
    const { list, text, type, layer, onlySubjects, standing, likeness, searchesAllLists } = query;
    const key = JSON.stringify([list, text, type, layer, onlySubjects, standing, likeness, searchesAllLists]);
    const result = this.results.get(key) ?? this.search(query);
    if (!this.results.has(key) && this.results.size >= MOST_KEPT_RESULTS) this.results.clear();
    this.results.set(key, result);
    return result;
  }

  /**
   * The open list keeps to its own rows, so that "Export all" exports what its title says. The other list adds its
   * exact matches, or all its matches when the open list has none.
   */
  private search(query: ListQuery): SearchResult {
    const { list, text, type, layer, onlySubjects, searchesAllLists } = query;
    const hasText = text.trim() !== '';
    const own = list === 'subjects' ? this.findSubjectsAndLooks(query) : this.findFiles(query);
    const needsLabels = hasText && list === 'subjects' && type !== SAVED_LOOKS_LIST;
    if (!hasText || !searchesAllLists) return { ...own, needsLabels };

    // Where every subject is a file, reading all labels would only find the same files again.
    const skipsSubjects = own.total > 0 && this.session.mount.rules.rowLists.length === 0;
    const other =
      list === 'subjects'
        ? this.findFiles({ list: 'resources', text })
        : this.findSubjectsAndLooks({ list: 'subjects', text }, skipsSubjects);
    if (type !== undefined || layer !== undefined) return { ...own, needsLabels, otherMatchCount: other.total };
    if (own.total === 0 && other.total > 0) return { ...other, types: own.types, needsLabels: true };

    const ownNames = new Set(Array.from({ length: own.exactCount }, (_, index) => own.getTarget(index).name));
    const exactRows = [other, ...(onlySubjects ? [this.findFiles({ list, text })] : [])]
      .flatMap(getExactRows)
      .filter((row, index, rows) => rows.findIndex(({ name }) => name === row.name) === index)
      .filter((row) => !ownNames.has(row.name));
    return {
      ...concatenateResults([own, createRowResult(exactRows, () => true)]),
      needsLabels: needsLabels || own.total === 0,
      otherMatchCount: other.total > exactRows.length ? other.total : undefined,
    };
  }

  private findFiles(query: ListQuery): ListResult {
    const resources = findResources(this.session, query);
    return query.onlySubjects ? resources : concatenateResults([resources, findSideFiles(this.session, query)]);
  }

  private findSubjectsAndLooks(query: ListQuery, skipsSubjects = false): ListResult {
    const looks = this.savedLooks ? [this.savedLooks.find(query)] : [];
    return concatenateResults(skipsSubjects ? looks : [...looks, this.findSubjects(query)]);
  }

  private findSubjects({ text, type, layer }: ListQuery): ListResult {
    const { subjects, session } = this;
    if (text.trim() && type !== SAVED_LOOKS_LIST) this.onSubjectSearch?.();
    const { found, exactCount, types } = subjects.find(text, type, layer);
    return {
      total: found.length,
      exactCount,
      types,
      getTarget: (index) => ({ name: subjects.nameOf(found[index]!) }),
      getRow(index) {
        const entry = subjects.describe(found[index]!);
        const id = session.catalog.idsOf(entry.name)[0] ?? session.catalog.idsOf(entry.resource ?? '')[0];
        const unavailable = id === undefined ? undefined : session.catalog.copyOf(id).unavailable;
        return unavailable === undefined ? entry : { ...entry, problem: unavailable, isUnavailable: true };
      },
      findIndex: ({ name }) =>
        subjects
          .findByName(name)
          .map((subject) => found.indexOf(subject))
          .find((index) => index >= 0) ?? -1,
    };
  }
}

function getExactRows(result: ListResult): Row[] {
  return Array.from({ length: Math.min(result.exactCount, MAX_EXACT_MATCH_COUNT) }, (_, index) => result.getRow(index));
}
