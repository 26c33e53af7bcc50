import path from 'node:path';
import type { ExistingFile, FileCounts, WriteConfirmation } from '../../src-shared/api/write-plan.js';
import { createError } from '../../src-shared/diagnostics/diagnostic-error.js';
import { createWarning, type Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import { counted, withForwardSlashes } from '../../src-shared/names.js';
import { codeOf, fileError } from '../catalog/system-errors.js';
import { resolveTyped } from '../places.js';
import { hasContent, inspectOutputPath, readLinkStats, resolveRealPath } from './existing-file.js';
import { LoadOrderIndex } from './load-order-index.js';
import type { WritePlanOptions } from './options.js';
import { OutputIndex, OutputPaths } from './output-paths.js';
import { PlannedFileList } from './planned-file-list.js';
import {
  computeDigest,
  createExistsError,
  getOutputPath,
  loadBytes,
  type FileAction,
  type OutputFile,
  type PlannedFile,
  type ReservedFile,
} from './planned-file.js';
import { StagingArea } from './staging-area.js';

const COUNT_KEYS = {
  create: 'created',
  replace: 'replaced',
  delete: 'deleted',
  unchanged: 'unchanged',
  keep: 'kept',
} as const;

/**
 * Every file that one operation creates, replaces or deletes. Content is staged in temporary files, so that nothing
 * takes its name until all outputs and inputs are known. Disposing of the plan removes what was not committed.
 */
export class WritePlan {
  /** Absolute. */
  readonly directory: string;
  readonly fileCounts: Record<keyof FileCounts, number> = {
    created: 0,
    replaced: 0,
    deleted: 0,
    unchanged: 0,
    kept: 0,
  };
  private readonly files = new PlannedFileList();
  private readonly indicesByName = new OutputIndex();
  private readonly paths: OutputPaths;
  /** Of the shared files, which a later group may have too. */
  private readonly digests = new Map<PlannedFile, string>();
  private readonly inputs: Set<string>;
  private realInputs?: ReadonlySet<string>;
  private readonly answers = new Map<string, FileAction>();
  private readonly loadOrder: LoadOrderIndex;
  private readonly changedLayers = new Map<string, number>();
  private readonly staging = new StagingArea();
  private readonly onExit = (): void => this[Symbol.dispose]();
  private needsConfirmation = false;

  constructor(
    directory: string,
    private readonly options: WritePlanOptions,
  ) {
    const { onConflict, layers = [], inputs } = options;
    this.directory = resolveTyped(directory);
    this.paths = new OutputPaths(this.directory);
    this.inputs = new Set(inputs);
    this.loadOrder = new LoadOrderIndex(layers);
    if (typeof onConflict === 'object') {
      for (const action of ['replace', 'keep'] as const)
        for (const file of onConflict[action]) this.answers.set(file, action);
    }
    process.once('exit', this.onExit);
  }

  addInputs(files: Iterable<string>): void {
    for (const file of files) this.inputs.add(file);
    this.realInputs = undefined;
  }

  find(name: string): PlannedFile | undefined {
    return this.files.at(this.indicesByName.get(name) ?? -1);
  }

  /** Whether the plan already has a file of this name with this content. */
  hasPlanned({ name, bytes }: { name: string; bytes: Uint8Array }): boolean {
    const file = this.find(name);
    return file !== undefined && this.digests.get(file) === computeDigest(bytes);
  }

  getRelativeName(file: PlannedFile): string {
    return withForwardSlashes(path.relative(this.directory, getOutputPath(file)));
  }

  /** Whether `name` may be used: no other output has it, and if both are to be kept, no existing file either. */
  isAvailable(name: string): boolean {
    if (this.indicesByName.get(name) !== undefined) return false;
    return this.options.onConflict !== 'keep-both' || !readLinkStats(path.join(this.directory, name));
  }

  /** Plans and stages files that are committed together, or not at all. The first is the main one. */
  add(outputs: readonly OutputFile[]): PlannedFile[] {
    const group = this.reserve(outputs);
    try {
      for (const [index, { bytes }] of outputs.entries()) this.stage(group[index]!, bytes);
      if (!this.options.sharesFiles) this.files.compact(group);
      return group;
    } catch (error) {
      this.withdraw(group);
      this.files.truncate(this.files.length - group.length);
      throw error;
    }
  }

  /** Plans files whose content is staged later, so that the user is asked before slow work. */
  reserve(outputs: readonly ReservedFile[]): PlannedFile[] {
    const groupIndex = this.files.length;
    const group: PlannedFile[] = [];
    try {
      for (const output of outputs) group.push(this.planFile(output, groupIndex, group.length));
      const undecided = group.filter(({ action }) => action === 'undecided');
      if (undecided.length > 0 && this.options.onConflict === 'refuse')
        throw createExistsError(undecided.map(getOutputPath));
    } catch (error) {
      this.withdraw(group);
      throw error;
    }
    const isSkipped = group.some(({ isRequired, action }) => isRequired && action === 'keep');
    for (const file of group) {
      if (isSkipped) file.action = 'keep';
      this.files.push(file);
      this.needsConfirmation ||= file.action === 'undecided' || this.findUnconfirmedLayer(file) !== undefined;
    }
    return group;
  }

  stage(file: PlannedFile, bytes: OutputFile['bytes']): void {
    if (this.needsContent(file)) this.staging.stage(file, loadBytes(bytes));
  }

  async stageStream(file: PlannedFile, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    if (this.needsContent(file)) await this.staging.stageStream(file, chunks);
  }

  /** What the user must answer before anything is written, if there is anything. */
  getConfirmation(): WriteConfirmation | undefined {
    if (!this.needsConfirmation) return undefined;
    const files = this.files.values().toArray();
    const existingFiles = files.flatMap((file): ExistingFile | [] => {
      if (!file.existing || file.action === 'unchanged') return [];
      const { realPath, isLink } = file.existing;
      const name = this.getRelativeName(file);
      const action = this.isInput(file) ? 'input' : file.isRemoval ? 'delete' : 'replace';
      return {
        path: realPath,
        name,
        action,
        layer: this.loadOrder.findLayer(file),
        isLink,
        groupIndex: file.groupIndex,
        isRequired: file.isRequired,
      };
    });
    const newFiles = files.filter(({ action }) => action === 'create');
    const extendedLayers = [...new Set(newFiles.flatMap((file) => this.loadOrder.findLayer(file) ?? []))];
    const blockedGroups = new Set(
      existingFiles.flatMap(({ groupIndex, isRequired }) => (isRequired ? groupIndex : [])),
    );
    const canSkip = newFiles.some(({ groupIndex }) => !blockedGroups.has(groupIndex));
    const { canKeepBoth = true } = this.options;
    return {
      directory: this.directory,
      existingFiles,
      newFileCount: newFiles.length,
      extendedLayers,
      canKeepBoth,
      canSkip,
    };
  }

  /** Commits every group, and throws the first failure. */
  commit(): void {
    for (const group of this.getGroups()) this.commitGroup(group);
  }

  *getGroups(): Generator<PlannedFile[]> {
    for (let index = 0; index < this.files.length;) {
      const group = [this.files.at(index++)!];
      while (this.files.at(index)?.groupIndex === group[0]!.groupIndex) group.push(this.files.at(index++)!);
      yield group;
    }
  }

  commitGroup(group: readonly PlannedFile[]): void {
    if (this.needsConfirmation) throw new Error('A write plan cannot be committed before it is confirmed');
    for (const file of group) if (this.isInput(file)) this.protectInput(file);
    const committed = group.filter(({ action, isStaged }) => isStaged || (action !== 'create' && action !== 'replace'));
    if (group[0]) this.files.release(group[0]);
    this.staging.commit(group);
    for (const file of committed) {
      if (file.action === 'keep' && !file.existing) continue;
      this.fileCounts[COUNT_KEYS[file.action as keyof typeof COUNT_KEYS]]++;
      const layer = file.action === 'keep' || file.action === 'unchanged' ? undefined : this.loadOrder.findLayer(file);
      if (layer !== undefined) this.changedLayers.set(layer, (this.changedLayers.get(layer) ?? 0) + 1);
    }
  }

  /** After committing: the changes to the load order that the user has not confirmed in a dialog. */
  getWarnings(): Diagnostic[] {
    if (typeof this.options.onConflict === 'object' || this.options.onConflict === 'keep-both') return [];
    return Array.from(this.changedLayers, ([layer, count]) => {
      const message = `it is in the load order, and what was written there (${counted(count, 'file')}) changes what the game loads`;
      return createWarning('load-order-changed', message, { layer });
    });
  }

  [Symbol.dispose](): void {
    process.off('exit', this.onExit);
    for (const file of this.files.values()) this.staging.discard(file);
    this.staging.discardEmptyDirectories();
  }

  private planFile(
    { name: relativeName, bytes, isShared, isRequired, isRemoval = false }: ReservedFile,
    groupIndex: number,
    offset: number,
  ): PlannedFile {
    const { directory, name, outputPath } = this.paths.resolve(relativeName);
    if (this.indicesByName.get(relativeName) !== undefined) {
      throw createError('duplicate-output', 'two different outputs would have this name', { resource: outputPath });
    }
    let existing;
    try {
      existing = inspectOutputPath(outputPath);
    } catch (error) {
      throw codeOf(error) ? fileError(outputPath, error) : error;
    }
    let action: FileAction = existing ? this.decide(existing.realPath) : 'create';
    const sharedBytes = bytes && (isShared ?? offset > 0) ? loadBytes(bytes) : undefined;
    if (existing && sharedBytes && hasContent(existing, sharedBytes)) {
      action = 'unchanged';
    } else if (isRemoval && action === 'replace') action = 'delete';
    const file = {
      index: groupIndex + offset,
      groupIndex,
      directory,
      name,
      existing,
      action,
      isRemoval,
      isRequired: isRequired ?? (offset === 0 && !isShared),
      isStaged: false,
    };
    this.indicesByName.set(relativeName, file.index);
    if (sharedBytes && this.options.sharesFiles) this.digests.set(file, computeDigest(sharedBytes));
    return file;
  }

  /** A later group may then plan the shared files. The other names stay taken, so that numbering does not shift. */
  private withdraw(group: readonly PlannedFile[]): void {
    for (const file of group) {
      this.staging.discard(file);
      if (this.digests.delete(file)) this.indicesByName.delete(this.getRelativeName(file));
      else this.indicesByName.set(this.getRelativeName(file), -1);
    }
  }

  private decide(realPath: string): FileAction {
    const { onConflict } = this.options;
    return onConflict === 'replace' || onConflict === 'keep' ? onConflict : (this.answers.get(realPath) ?? 'undecided');
  }

  private findUnconfirmedLayer(file: PlannedFile): string | undefined {
    return this.options.onConflict === 'ask' && file.action === 'create' ? this.loadOrder.findLayer(file) : undefined;
  }

  private needsContent({ action }: PlannedFile): boolean {
    return !this.needsConfirmation && (action === 'create' || action === 'replace');
  }

  private isInput({ existing }: PlannedFile): boolean {
    if (!existing) return false;
    this.realInputs ??= new Set(Array.from(this.inputs, (file) => resolveRealPath(file)));
    return this.realInputs.has(existing.realPath);
  }

  private protectInput(file: PlannedFile): void {
    if (file.action === 'keep' || file.action === 'unchanged') return;
    if (!file.isStaged || !hasContent(file.existing!, this.staging.readStaged(file))) {
      const message = 'it is an input of this run, so it was not replaced. Write to another directory or name';
      throw createError('output-is-input', message, { resource: getOutputPath(file) });
    }
    this.staging.discard(file);
    file.action = 'unchanged';
  }
}
