import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { RgbaImage } from '../image/image.js';
import type { Control } from './controls.js';

/** A resource decoded for one of the window's viewers, none of which knows a game. */
export type Content = ImageContent | TableContent | TreeContent | TextContent | SoundContent;

export interface ImageContent {
  readonly kind: 'image';
  readonly format: string;
  /** Mipmaps, the largest first. */
  readonly levels: readonly RgbaImage[];
  readonly controls: readonly Control[];
  /** Why it may not look as it does in the game. */
  readonly warnings?: readonly Diagnostic[];
}

export interface TableContent {
  readonly kind: 'table';
  readonly columns: readonly string[];
  readonly rows: readonly (readonly (string | null)[])[];
  /** Per column, the text that its cells stand for, by cell. */
  readonly meanings: Readonly<Record<number, Readonly<Record<string, string>>>>;
  /** The resource that a cell names, by the cell in lower case. */
  readonly links: Readonly<Record<string, string>>;
  readonly warnings: readonly Diagnostic[];
}

export interface TreeNode {
  readonly label: string;
  readonly type: string;
  readonly value?: string;
  /** The resource that the value names. */
  readonly link?: string;
  readonly children?: readonly TreeNode[];
}

export interface TreeContent {
  readonly kind: 'tree';
  readonly nodes: readonly TreeNode[];
}

export interface TextContent {
  readonly kind: 'text';
  readonly text: string;
}

/** In a form that a browser plays. */
export interface SoundContent {
  readonly kind: 'sound';
  readonly format: string;
  readonly mediaType: string;
  readonly bytes: Uint8Array;
}
