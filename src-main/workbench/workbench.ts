import os from 'node:os';
import path from 'node:path';
import type { Api, Progress, SessionInfo, Task, WorkbenchEvent } from '../../src-shared/api.js';
import { toDiagnostic } from '../../src-shared/diagnostics/diagnostic-error.js';
import { loadGames } from '../../src-shared/games/games.js';
import type { ListQuery, SourceRequest } from '../../src-shared/requests.js';
import { packSubjects } from '../../src-shared/subjects.js';
import { NodeDisk } from '../catalog/node-disk.js';
import { nodeMachine } from '../catalog/node-machine.js';
import { TableCache } from '../catalog/table-cache.js';
import { resolveTyped, type Home } from '../places.js';
import { toolkitApi } from '../toolkit/apis.js';
import type { Bench } from './bench.js';
import { checkInstallation } from '../opening/check-installation.js';
import type { JobControl } from './batch.js';
import { view } from './inspect.js';
import { JobQueue } from './job-queue.js';
import type { Listings } from './listings.js';
import { browse, findInstallations, installationsIn, receiveFile } from './local-files.js';
import { mergeLookSettings } from './look-settings.js';
import { lookApi } from './looks.js';
import { OpenSource } from './open-source.js';
import { pictureApi } from './pictures.js';
import { PreferenceFile } from './preferences.js';
import { identify } from './recognise.js';
import type { LookLocations } from './saved-look-index.js';
import { openSession } from './session.js';
import type { TaskInput, TaskName, TaskResult } from './tasks.js';
import { thumbnailApi } from './thumbnails.js';

const PROGRESS_INTERVAL_MILLISECONDS = 50;
/** Of a job's files, and of its failures. Nobody reads more in a window, and there may be 270,000. */
const MAX_LISTED_COUNT = 200;

export interface WorkbenchSettings {
  readonly home: Home;
  /** What the command line asked to have open. */
  readonly source?: SourceRequest;
  /** Of the workbench that this one replaces, as a page must never see an id twice. */
  readonly lastSessionId?: number;
  /** Whether that one went down in a job. Surveys then read in another thread, which finds the file that does it. */
  readonly isWary?: boolean;
}

type TaskControl = Required<Pick<JobControl, 'signal' | 'onProgress'>>;

function getDefaultDirectory(): string {
  return path.join(os.homedir(), 'Menagerie exports');
}

/** The state behind one window. */
export class Workbench {
  private readonly tables: TableCache;
  private readonly preferences: PreferenceFile;
  private readonly tasks = new Map<Task, AbortController>();
  private readonly jobs = new JobQueue();
  private current?: OpenSource;
  private asked?: SourceRequest;
  private lastId: number;

  readonly api: Api;

  private readonly ownApi = {
    startUp: () => {
      const { values, problem } = this.preferences.read();
      const source = this.current?.info.request ?? this.asked;
      return {
        preferences: values,
        source,
        defaultFolder: getDefaultDirectory(),
        homeDirectory: os.homedir(),
        warnings: problem ? [problem] : [],
      };
    },
    savePreferences: (changes) => {
      this.preferences.update(mergeLookSettings(changes, () => this.preferences.read().values));
      if (changes.savedLooks) this.current?.savedLooks.invalidate();
    },
    listGames: async () => (await loadGames()).map(({ name, knownAs = name }) => knownAs),
    findInstallations: () => findInstallations(nodeMachine),
    installationsInSource: () => installationsIn(this.source.session.root),
    checkInstallation: (request) => checkInstallation(request, this.tables),
    browse: ({ folder }) => browse(folder),
    identify: ({ path: file }) => identify(new NodeDisk(), path.resolve(file), this.current?.session.game),
    receiveFile: ({ name, bytes }) => receiveFile(this.home.cache, name, bytes),
    open: (request) => this.open(request, { id: ++this.lastId, revision: 0 }),
    close: () => this.close(),
    cancel: ({ task, job }) => (task === 'job' ? this.jobs.cancel(job) : this.tasks.get(task)?.abort()),
    listRows: async ({ query, offset, limit, locate }) =>
      (await this.listingsFor(query)).page(query, offset, limit, locate),
    listTargets: async ({ query, rows, onlySubjects }) =>
      packSubjects((await this.listingsFor(query)).targets(query, rows, onlySubjects)),
    inspect: (target) => this.source.inspect(target),
    view: (subject) => view(this.source.session, subject) ?? null,
    readBytes: ({ target, offset, length }) => this.source.bytes(target).slice(offset, offset + length),
    preview: (subject) => this.source.preview(subject),
    clip: ({ subject, animation }) => this.source.assembly(subject).clip(animation),
    moreChoices: ({ subject, control }) => this.source.assembly(subject).moreChoices(control),
    runJob: (job) => this.runJob('batch', job),
  } satisfies Partial<Api>;

  private readonly home: Home;
  private readonly isWary: boolean;

  constructor(
    { home, source, lastSessionId = 0, isWary = false }: WorkbenchSettings,
    private readonly emit: (event: WorkbenchEvent) => void,
  ) {
    this.home = home;
    this.isWary = isWary;
    this.asked = source;
    this.lastId = lastSessionId;
    this.tables = new TableCache(home.cache);
    this.preferences = new PreferenceFile(home.settings);
    const bench: Bench = { home, source: () => this.source, run: (task, input) => this.runJob(task, input) };
    this.api = {
      ...this.ownApi,
      ...lookApi(bench),
      ...pictureApi(bench),
      ...thumbnailApi(bench),
      ...toolkitApi(bench),
    };
  }

  private get source(): OpenSource {
    if (!this.current) throw new Error('Nothing is open');
    return this.current;
  }

  private listingsFor(query: ListQuery): Promise<Listings> {
    return this.source.listings.prepare(query);
  }

  private getLookLocations(): LookLocations {
    const { savedLooks = [], lookFolder } = this.preferences.read().values;
    const directories = [getDefaultDirectory(), ...(lookFolder ? [resolveTyped(lookFolder)] : [])];
    return { files: savedLooks.map(({ file }) => file), directories };
  }

  /** A newer opening cancels an older one. */
  private open(request: SourceRequest, identity: Pick<SessionInfo, 'id' | 'revision'>): Promise<SessionInfo | null> {
    this.tasks.get('open')?.abort();
    return this.runTask('open', async (control) => {
      try {
        const previous = this.current?.session;
        const session = await openSession(request, { tables: this.tables, toleratesLoss: true, previous, ...control });
        control.signal.throwIfAborted();
        const opened = new OpenSource(
          session,
          identity,
          {
            onChange: () => void this.refresh(opened),
            onDescribed: () => this.emit({ type: 'described' }),
          },
          () => this.getLookLocations(),
        );
        this.current?.close();
        this.current = opened;
        if (identity.revision === 0) this.emit({ type: 'opened', session: opened.info });
        return opened.info;
      } catch (error) {
        if (control.signal.aborted) return null;
        throw error;
      }
    });
  }

  private async refresh(changed: OpenSource): Promise<void> {
    if (this.tasks.has('open')) {
      setTimeout(() => changed === this.current && void this.refresh(changed), PROGRESS_INTERVAL_MILLISECONDS);
      return;
    }
    const { id, revision, request, warnings } = changed.info;
    try {
      const session = await this.open(request, { id, revision: revision + 1 });
      if (session) this.emit({ type: 'refreshed', session });
    } catch (error) {
      // Most likely a file is half written. The last good reading stays, and goes on watching.
      this.emit({ type: 'refreshed', session: { ...changed.info, warnings: [toDiagnostic(error), ...warnings] } });
    }
  }

  private close(): void {
    this.tasks.get('open')?.abort();
    this.current?.close();
    this.current = this.asked = undefined;
    this.tables.flush();
  }

  private runJob<Name extends TaskName>(task: Name, input: TaskInput<Name>): Promise<TaskResult<Name>> {
    const { source } = this;
    const run = async (control: TaskControl): Promise<TaskResult<Name>> => {
      const onProgress = (progress: Progress): void =>
        control.onProgress({ ...progress, job: task, waitingCount: this.jobs.waitingCount });
      source.forgetShown();
      onProgress({ label: 'Starting', done: 0, total: 1 });
      const { runBeside } = await import('./tasks.js');
      const limits = { sparesThreads: !this.isWary, mostListed: MAX_LISTED_COUNT };
      return runBeside(source.session, task, input, { ...control, ...limits, onProgress });
    };
    return this.jobs.enqueue(task, (controller) => this.runTask('job', run, controller));
  }

  private async runTask<Result>(
    task: Task,
    run: (control: TaskControl) => Promise<Result>,
    controller = new AbortController(),
  ): Promise<Result> {
    this.tasks.set(task, controller);
    let nextReport = 0;
    const onProgress = (progress: Progress): void => {
      if (performance.now() < nextReport) return;
      nextReport = performance.now() + PROGRESS_INTERVAL_MILLISECONDS;
      this.emit({ type: 'progress', task, progress });
    };
    try {
      return await run({ signal: controller.signal, onProgress });
    } finally {
      if (this.tasks.get(task) === controller) {
        this.tasks.delete(task);
        this.emit({ type: 'progress', task });
      }
    }
  }
}
