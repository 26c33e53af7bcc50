import type { CheckReport } from '../../../src-shared/api/check.js';
import type { Bench } from '../../workbench/bench.js';
import type { OpenSource } from '../../workbench/open-source.js';
import { computeSourceFingerprint } from './report-fingerprint.js';

export interface StoredReport {
  readonly id: number;
  readonly report: CheckReport;
  readonly checkedAt: Date;
  readonly sourceKey: string;
  readonly fingerprint: string;
  /** The reading of the source that was open when the check started. */
  readonly sessionId: number;
  readonly revision: number;
}

/** Equal for two openings of one source, whatever is added to it. A report outlasts that, as outdated. */
function getSourceKey({ info }: OpenSource): string {
  const entries = Object.entries(info.request).filter(([key, value]) => key !== 'added' && value !== undefined);
  return JSON.stringify(entries.toSorted(([a], [b]) => (a < b ? -1 : 1)));
}

/** Equal only if the layers are the same too, as before and after a reload of the page. */
function getLoadOrderKey(source: OpenSource): string {
  return JSON.stringify([getSourceKey(source), source.info.request.added ?? []]);
}

/** Holds the last check's report, which outlasts the page and each reading of the source. */
export class ReportStore {
  private last?: StoredReport;
  private running?: { readonly loadOrderKey: string; readonly result: Promise<StoredReport> };
  private nextId = 1;
  private readonly fingerprints = new WeakMap<OpenSource, Promise<string>>();

  constructor(private readonly bench: Bench) {}

  /** Whether the open source is being checked. */
  get isRunning(): boolean {
    return this.running?.loadOrderKey === getLoadOrderKey(this.bench.source());
  }

  /** Joins the check of the open source, if one is running. */
  runCheck(): Promise<StoredReport> {
    if (this.running && this.isRunning) return this.running.result;
    const source = this.bench.source();
    const result = this.checkSource(source).finally(() => {
      if (this.running?.result === result) this.running = undefined;
    });
    this.running = { loadOrderKey: getLoadOrderKey(source), result };
    return result;
  }

  /** Undefined if the last report is of another source than the open one. */
  findLast(): StoredReport | undefined {
    return this.last?.sourceKey === getSourceKey(this.bench.source()) ? this.last : undefined;
  }

  /** @param reportId If given, throws unless the last report is still that one. */
  getLast(reportId?: number): StoredReport {
    const last = this.findLast();
    if (last && (reportId ?? last.id) === last.id) return last;
    throw new Error('This report has been replaced, or belongs to another source. Check again');
  }

  async isOutdated({ fingerprint, sessionId, revision }: StoredReport): Promise<boolean> {
    const source = this.bench.source();
    if (source.info.id === sessionId) return source.info.revision !== revision;
    return fingerprint !== (await this.getFingerprint(source));
  }

  private getFingerprint(source: OpenSource): Promise<string> {
    if (!this.fingerprints.has(source)) this.fingerprints.set(source, computeSourceFingerprint(source.session));
    return this.fingerprints.get(source)!;
  }

  private async checkSource(source: OpenSource): Promise<StoredReport> {
    const { id: sessionId, revision } = source.info;
    const sourceKey = getSourceKey(source);
    const checkedAt = new Date();
    // The job is queued at once, so that Cancel can reach it.
    const [fingerprint, report] = await Promise.all([this.getFingerprint(source), this.bench.run('check', {})]);
    // A complete report is worth more than part of a newer one.
    if (report.isCancelled && this.last?.sourceKey === sourceKey) return this.last;
    return (this.last = { id: this.nextId++, report, checkedAt, sourceKey, fingerprint, sessionId, revision });
  }
}
