import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { Clip, Scene } from '../scene/scene.js';

export const EXPORT_FORMATS = ['glb', 'gltf', 'obj', 'stl'] as const;
export type GeneralFormat = (typeof EXPORT_FORMATS)[number];
/** One of those, or the id of a game's format. */
export type ExportFormat = string;

export interface FormatSummary {
  readonly id: ExportFormat;
  readonly label: string;
  /** What it is for, in a sentence or two. */
  readonly hint: string;
}

/** A game's own model format, which holds animations. */
export interface GameFormat extends FormatSummary {
  /** No track has a period. `stem` is the files' name, without extension. */
  write(scene: Scene, clips: readonly Clip[], stem: string): Promise<Exported>;
}

/** A moment of a clip, or with no clip the rest pose. */
export interface Moment {
  readonly clip?: Clip;
  readonly time?: number;
}

export interface Exported {
  /** The main file first. It is corrupt with any other version of a file that `isRequired`. */
  readonly files: readonly { readonly name: string; readonly bytes: Uint8Array; readonly isRequired?: boolean }[];
  /** What the format could not hold. */
  readonly warnings: readonly Diagnostic[];
}

export function holdsAnimations(format: ExportFormat): boolean {
  return format !== 'obj' && format !== 'stl';
}

/** A name that another file can refer to without escapes, which MTL lacks and glTF importers treat differently. */
export function companionName(name: string): string {
  return name.replace(/[^\w.-]/gu, (character) =>
    character < '\x80' ? '_' : `u${character.codePointAt(0)?.toString(16)}`,
  );
}

/**
 * The name, without extension, of a texture or material that belongs to the export `stem`. The last dot separates the
 * two, so that no two exports in one directory have a name in common: `wolf.big_fur`, `wolf_big.fur`.
 */
export function createCompanionName(stem: string, name: string): string {
  return companionName(`${stem}.${name.replaceAll('.', '_')}`);
}
