import type { Diagnostic } from '../diagnostics/diagnostic.js';

/** A file to pack. */
export interface LooseFile {
  /** Below the folder that is packed, with `/` between its parts. */
  readonly path: string;
  readonly size: number;
}

/** Why the game could not load a file from an archive. */
export interface Refusal {
  readonly path: string;
  readonly problem: string;
}

/** An archive's bytes, in order. Files are named and not read, so that an archive of any size can be streamed. */
export interface PackingPlan {
  readonly pieces: readonly (Uint8Array | LooseFile)[];
  readonly warnings: readonly Diagnostic[];
}

/** How a game's archives are made. It needs no source: an archive's extension says which game it is for. */
export interface Packing {
  /** The usual kind first. */
  readonly kinds: readonly { readonly extension: string; readonly label: string }[];
  /** In bytes. */
  readonly largest: number;
  refusals(files: readonly LooseFile[]): Refusal[];
  /** Why the game could not use the content of `file`. `readBytes` is called only for a type that is validated. */
  findContentProblem(file: LooseFile, readBytes: () => Uint8Array): string | undefined;
  /** For files with no refusals. The result depends on neither their order nor the day. */
  plan(extension: string, files: readonly LooseFile[]): PackingPlan;
}
