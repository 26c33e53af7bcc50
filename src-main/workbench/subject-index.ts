import type { Page } from '../../src-shared/api/lists.js';
import { toDiagnostic } from '../../src-shared/diagnostics/diagnostic-error.js';
import type { Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import type { SubjectEntry, SubjectList } from '../../src-shared/games/game.js';
import { isPattern, patternMatcher } from '../../src-shared/names.js';
import { wordsOf } from '../catalog/search.js';
import { PackedStrings } from './packed-strings.js';
import { toExactName } from './resource-listing.js';
import type { Session } from './session.js';
import { Slices } from './slices.js';

/** Enough for a small game's first search to be whole. */
const FIRST_SLICE_MILLISECONDS = 60;
const SUBJECTS_PER_SCAN = 16;
const NO_LAYER = -1;
/** How well a subject matches a search. 0 is no match. */
const MatchLevel = { words: 1, label: 2, name: 3 } as const;

/** The subjects of all the game's lists, numbered in turn. Only what a search needs is kept of each. */
export class SubjectIndex {
  readonly warnings: Diagnostic[] = [];
  private readonly spans: { readonly list: SubjectList; readonly start: number; readonly end: number }[] = [];
  private readonly names = new PackedStrings();
  /** Each subject's label and detail on a line each, in lower case, as far as they have been read. */
  private readonly texts = new PackedStrings();
  private readonly hasProblem: Uint8Array;
  /** Each subject's layer, once `findLayers` has run. */
  private layers?: Int32Array;
  private findingLayers?: Promise<void>;

  constructor(private readonly session: Session) {
    for (const list of session.mount.rules.subjectLists) {
      const start = this.names.length;
      try {
        for (const name of list.names(session.resources())) this.names.push(name);
      } catch (error) {
        this.warnings.push(toDiagnostic(error));
      }
      this.spans.push({ list, start, end: this.names.length });
    }
    this.hasProblem = new Uint8Array(this.names.length);
  }

  /** Whether searches see every label yet. */
  get isDescribed(): boolean {
    return this.texts.length === this.names.length;
  }

  countOf(list: SubjectList): number {
    const span = this.spans.find((each) => each.list === list);
    return span ? span.end - span.start : 0;
  }

  nameOf(subject: number): string {
    return this.names.at(subject)!;
  }

  /** A subject can be in several lists. */
  findByName(name: string): number[] {
    return this.names.indicesWhere([name], (each) => each === name);
  }

  describe(subject: number): SubjectEntry {
    const { list } = this.spans.find(({ end }) => subject < end)!;
    return list.describe(this.session.resources(), this.nameOf(subject));
  }

  /** Reads every label, so that searches find them. */
  async describeAll(signal: AbortSignal, onListDone: () => void): Promise<void> {
    const slices = new Slices(FIRST_SLICE_MILLISECONDS);
    for (const { end } of this.spans) {
      while (this.texts.length < end) {
        if (slices.isOver) await slices.next();
        if (signal.aborted) return;
        this.session.decoded.scan(() => this.describeUpTo(Math.min(end, this.texts.length + SUBJECTS_PER_SCAN)));
      }
      onListDone();
    }
  }

  /** Must be done before `find` is given a layer. */
  findLayers(): Promise<void> {
    return (this.findingLayers ??= this.readLayers());
  }

  /** The subjects that match in one list or in all, and how many match in each. The first `exactCount` have that name. */
  find(
    search: string,
    listId: string | undefined,
    layer?: number,
  ): { found: number[]; exactCount: number; types: Page['types'] } {
    const matches = wordsOf(search).length > 0 ? this.match(search) : undefined;
    const found: number[] = [];
    const types = this.spans.map(({ list, start, end }) => {
      let count = 0;
      for (let subject = start; subject < end; subject++) {
        if (layer !== undefined && this.layers?.[subject] !== layer) continue;
        if (matches?.[subject] === 0) continue;
        if (listId === undefined || listId === list.id) found.push(subject);
        count++;
      }
      return { type: list.id, count };
    });
    if (!matches) return { found, exactCount: 0, types };
    // Whoever searches wants something to look at, so what cannot be shown goes last.
    const ranked: number[][] = [[], [], [], [], []];
    for (const subject of found) {
      const level = matches[subject];
      const rank = level === MatchLevel.name ? 0 : (level === MatchLevel.label ? 1 : 2) + 2 * this.hasProblem[subject]!;
      ranked[rank]!.push(subject);
    }
    return { found: ([] as number[]).concat(...ranked), exactCount: ranked[0]!.length, types };
  }

  /** The `MatchLevel` of each subject: by its label, or by its name until that has been read. */
  private match(search: string): Uint8Array {
    const { names, texts } = this;
    const words = wordsOf(search);
    const tests = words.map(testFor);
    const literals = words.filter((word) => !isPattern(word));
    const passes = (text: string): boolean => tests.every((test) => test(text));
    // A row's or a path's whole name is the same words over and over, so it counts only when it is spelt out.
    const spelt = toExactName(search);
    const matches = new Uint8Array(names.length);
    const [labelLine, fileName] = [`${spelt}\n`, `/${spelt}`];
    const exactLabels = new Set<number>();
    const passesLabel = (text: string, subject: number): boolean => {
      if (text.startsWith(labelLine)) exactLabels.add(subject);
      return passes(text);
    };
    for (const subject of texts.indicesWhere(literals, passesLabel)) {
      matches[subject] = exactLabels.has(subject) ? MatchLevel.label : MatchLevel.words;
    }
    for (const subject of names.indicesWhere(literals, passes, texts.length)) matches[subject] = MatchLevel.words;
    for (const subject of names.indicesWhere([spelt], (name) => name === spelt || name.endsWith(fileName))) {
      matches[subject] = MatchLevel.name;
    }
    return matches;
  }

  private describeUpTo(end: number): void {
    for (let subject = this.texts.length; subject < end; subject++) {
      const { label, detail, problem } = this.describe(subject);
      this.texts.push(`${label}\n${detail}`.toLowerCase());
      this.hasProblem[subject] = problem ? 1 : 0;
    }
  }

  private async readLayers(): Promise<void> {
    const layers = new Int32Array(this.names.length);
    const slices = new Slices(FIRST_SLICE_MILLISECONDS);
    for (let subject = 0; subject < layers.length; subject++) {
      if (slices.isOver) await slices.next();
      layers[subject] = this.layerOf(subject);
    }
    this.layers = layers;
  }

  /** The layer of a subject that is a resource, or else of the model that it names. */
  private layerOf(subject: number): number {
    const { catalog } = this.session;
    const named = (): string => this.describe(subject).resource ?? '';
    const id = catalog.idsOf(this.nameOf(subject))[0] ?? catalog.idsOf(named())[0];
    return id === undefined ? NO_LAYER : catalog.layerOf(id);
  }
}

/** A pattern may match a whole line, or one word of it, such as a model's name. */
function testFor(word: string): (text: string) => boolean {
  if (!isPattern(word)) return (text) => text.includes(word);
  const matches = patternMatcher(word);
  return (text) => [...text.split('\n'), ...text.split(/\s/)].some(matches);
}
