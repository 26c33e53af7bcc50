import path from 'node:path';
import type { Output, Reply, SessionInfo, WorkbenchEvent } from '../../../src-shared/api.js';
import { messageOf } from '../../../src-shared/bytes/format-error.js';
import { OUTSIDE } from '../../../src-shared/games/resources.js';
import { isPattern } from '../../../src-shared/names.js';
import type { Preferences, SourceRequest } from '../../../src-shared/requests.js';
import type { Access } from '../../catalog/path-grants.js';
import { builtPath, resolveTyped } from '../../places.js';
import { ChosenPaths, mayExist } from './chosen-paths.js';
import { rememberedPaths, splitSettings } from './remembered-paths.js';
import { LEADS_ELSEWHERE, mentionsOf, mentionsOfSource, type Mention } from './request-paths.js';

export type Call = (method: unknown, input: unknown) => Promise<Reply>;

/** Puts a question to the user, out of the page's reach. */
export type Ask = (place: string, access: Access) => Promise<boolean>;

/** A gate lets plain names pass, so the working folder must hold nothing that the page cannot already read. */
export function leaveWorkingFolder(): void {
  process.chdir(builtPath('renderer'));
}

/** Stands between a page and the workbench, and lets requests reach only what the user opened or chose. */
export class Gate {
  readonly chosen = new ChosenPaths();
  private readonly questions = new Map<string, Promise<boolean>>();
  /** As the page would have them. It may save a folder before the user has agreed to it. */
  private wantedSettings: Preferences = {};

  constructor(
    protected readonly forward: Call,
    protected readonly ask?: Ask,
  ) {}

  async call(method: unknown, input: unknown): Promise<Reply> {
    try {
      if (method === 'savePreferences') return await this.saveSettings(input as Preferences);
      for (const mention of mentionsOf(method, input)) {
        const place = this.unchosenPlace(mention);
        if (place !== undefined) await this.obtain(place, mention.use);
      }
      return await this.dispatch(method, input);
    } catch (error) {
      return { error: messageOf(error) };
    }
  }

  /** Forwards a request whose paths have passed. */
  protected async dispatch(method: unknown, input: unknown): Promise<Reply> {
    const reply = await this.forward(method, input);
    if ('value' in reply) this.learn(method, reply.value);
    return reply;
  }

  /** For a source that the system or the command line handed over. */
  trustSource(request: SourceRequest): void {
    mentionsOfSource(request).forEach(this.trust);
  }

  notice(event: WorkbenchEvent): void {
    if ('session' in event) this.trustSession(event.session);
  }

  private unchosenPlace(mention: Mention): string | undefined {
    const { text, use } = mention;
    if (use !== 'name' && !isWhole(text)) throw new Error(`${text}: give the whole path, or browse for it`);
    return placesOf(mention).find((place) => !this.covers(place, use) && this.needsGrant(place, use));
  }

  /** What is not there cannot be read, and the workbench says so better. */
  protected needsGrant(file: string, use: Mention['use']): boolean {
    return use === 'write' || mayExist(file);
  }

  private covers(place: string, use: Mention['use']): boolean {
    return this.chosen.covers(place, use === 'write' ? 'write' : 'read');
  }

  /** Only paths are ever typed, so a name is refused unasked. */
  protected async obtain(place: string, use: Mention['use']): Promise<void> {
    if (use === 'name' || !this.ask) throw new Error(`${place}: it is outside what you have opened or chosen`);
    const key = `${use} ${place}`;
    const answer = this.questions.get(key) ?? this.ask(place, use).finally(() => this.questions.delete(key));
    this.questions.set(key, answer);
    if (!(await answer)) throw new Error(`${place}: you did not allow Menagerie to ${use} there`);
    this.grant(place, use);
    await this.forward('savePreferences', this.filterSettings(this.wantedSettings));
  }

  private saveSettings(changes: Preferences): Promise<Reply> {
    const { paths, others } = splitSettings(changes);
    const allowed = { ...others, ...this.filterSettings(paths) };
    this.wantedSettings = { ...this.wantedSettings, ...paths };
    return this.forward('savePreferences', allowed);
  }

  protected filterSettings(settings: Preferences): Preferences {
    return rememberedPaths(settings, (mention) => placesOf(mention).every((place) => this.covers(place, mention.use)));
  }

  private readonly trust = ({ text, use }: Mention): boolean => {
    if (isWhole(text)) this.grant(resolveTyped(text), use === 'write' ? 'write' : 'read');
    return true;
  };

  protected grant(file: string, access: Access): void {
    if (access === 'write') this.chosen.add(file, access);
    else this.chosen.addOpened(file);
  }

  private trustSession({ userFolder, modules, layers, sideFiles }: SessionInfo): void {
    for (const place of [userFolder, ...[...modules, ...layers, ...sideFiles].map((each) => each.path)]) {
      if (place && path.isAbsolute(place)) this.chosen.add(place, 'read');
    }
  }

  /** What the workbench found by itself, from what the user chose, the page may name in its turn. */
  private learn(method: unknown, value: unknown): void {
    if (method === 'startUp') {
      const { preferences, defaultFolder } = value as Output<'startUp'>;
      rememberedPaths(preferences, this.trust);
      this.chosen.add(defaultFolder, 'write');
    } else if (method === 'findInstallations') {
      for (const installation of value as Output<'findInstallations'>) this.chosen.add(installation.path, 'read');
    } else if (method === 'receiveFile') this.chosen.add(value as Output<'receiveFile'>, 'read');
    else if (method === 'open' && value) this.trustSession(value as SessionInfo);
    else if (method === 'preview') {
      const { base, files } = value as Output<'preview'>;
      const outside = files.flatMap(({ kind, file }) => (kind === OUTSIDE ? file : []));
      for (const text of [base.name, ...outside]) if (path.isAbsolute(text)) this.trust({ text, use: 'read' });
    }
  }
}

export function isWhole(text: string): boolean {
  return path.isAbsolute(text) || /^~($|[/\\])/.test(text);
}

/** Everywhere that the workbench may go for a mention. */
function placesOf({ text, use }: Mention): string[] {
  if (use === 'name' && !LEADS_ELSEWHERE.test(text)) return [];
  // Some requests take `~` for the home folder and some do not, which matters once `..` follows it.
  const places = [resolveTyped(text), ...(text.includes('..') ? [path.resolve(text)] : [])];
  if (use !== 'name' || !isPattern(text)) return places;
  // A pattern lists its folder.
  return [...places, ...placesOf({ text: text.replace(/[^/\\]*$/, '') || '.', use: 'read' })];
}
