import path from 'node:path';
import type { Layer } from '../../src-shared/games/layer.js';
import { resolveRealPath } from './existing-file.js';
import type { PlannedFile } from './planned-file.js';

export type MountedLayer = Pick<Layer, 'label' | 'path'>;

/** Finds the mounted layer that an output file is, or lies in, by whatever spelling or link. */
export class LoadOrderIndex {
  private readonly labelsByRealPath: ReadonlyMap<string, string>;
  private readonly labelsByDirectory = new Map<string, string | undefined>();

  constructor(layers: readonly MountedLayer[]) {
    this.labelsByRealPath = new Map(layers.toReversed().map((layer) => [resolveRealPath(layer.path), layer.label]));
  }

  findLayer({ directory, existing }: PlannedFile): string | undefined {
    if (this.labelsByRealPath.size === 0) return undefined;
    const labelOfDirectory = this.labelsByDirectory.getOrInsertComputed(directory, () =>
      this.findEnclosingLayer(resolveRealPath(directory)),
    );
    return (existing && this.findEnclosingLayer(existing.realPath)) ?? labelOfDirectory;
  }

  private findEnclosingLayer(realPath: string): string | undefined {
    const parent = path.dirname(realPath);
    return this.labelsByRealPath.get(realPath) ?? (parent === realPath ? undefined : this.findEnclosingLayer(parent));
  }
}
