import { z } from 'zod';
import type { WholeOrder } from '../darkroom.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { ConversionFormat } from '../games/conversions.js';
import type { Packing, Refusal } from '../games/packing.js';
import { path, subject } from '../request-parts.js';
import { conflictPolicy, type NeedsConfirmation } from './write-plan.js';

const ticket = z.string().min(1).max(64);

export const CONVERT_INPUTS = {
  conversionFormats: z.undefined(),
  archiveKinds: z.undefined(),
  pack: z.object({ folder: path, file: path, onConflict: conflictPolicy }),
  editCopy: z.object({ subjects: z.array(subject), folder: path, onConflict: conflictPolicy }),
  siteSections: z.object({ layer: path.optional() }),
  makeSite: z.object({
    folder: path,
    onConflict: conflictPolicy,
    title: z.string().max(200).optional(),
    /** Titles of sections. Without them, all. */
    sections: z.array(z.string()).optional(),
    /** Of subjects' names, or of labels. */
    patterns: z.array(z.string().max(256)).optional(),
    /** A layer's label or path. */
    layer: path.optional(),
    /** Of each picture's side, in pixels. */
    size: z.int().positive().max(1024).optional(),
    /** Made up by a page that will draw the pictures itself, which spares a second browser. */
    ticket: ticket.optional(),
  }),
  /** Hands in the last sitting's RGBA pixels, or why there are none, and waits for the next. */
  nextSitting: z.object({ ticket, drawn: z.union([z.instanceof(Uint8Array), z.string().max(1000)]).optional() }),
} as const;

export type PackRequest = z.infer<typeof CONVERT_INPUTS.pack>;
export type EditRequest = z.infer<typeof CONVERT_INPUTS.editCopy>;
export type SiteRequest = z.infer<typeof CONVERT_INPUTS.makeSite>;

/** Work that was not begun. `exists` says that only a file was in the way. */
export interface Refused {
  readonly error: string;
  readonly exists?: boolean;
  readonly refused?: readonly Refusal[];
}

export interface Packed {
  readonly file: string;
  readonly size: number;
  /** In the archive's order, by their paths below the folder. */
  readonly files: readonly string[];
  /** Hidden files and folders, and folders that ask not to be packed. */
  readonly skipped: readonly string[];
  readonly warnings: readonly Diagnostic[];
}

export interface EditedCopy {
  readonly subject: string;
  readonly folder: string;
  /** Paths below the folder: those written or found unchanged, and those left as the user has them. */
  readonly files: readonly string[];
  readonly kept: readonly string[];
  readonly warnings: readonly Diagnostic[];
}

export interface SubjectFailure {
  readonly subject: string;
  readonly error: string;
}

export interface MadeSite {
  /** The page. Absent when a cancel left an earlier page in place. */
  readonly file?: string;
  readonly entries: number;
  readonly pictures: number;
  readonly failures: readonly SubjectFailure[];
  readonly warnings: readonly Diagnostic[];
  readonly isCancelled: boolean;
}

export interface ConvertOutputs {
  conversionFormats: ConversionFormat[];
  archiveKinds: Packing['kinds'];
  pack: Packed | Refused | NeedsConfirmation;
  editCopy: (EditedCopy | SubjectFailure)[] | NeedsConfirmation;
  /** `count` is of the entries that can be drawn. */
  siteSections: { title: string; count: number }[];
  makeSite: MadeSite | Refused | NeedsConfirmation;
  /** Null while no site with that ticket is being made. */
  nextSitting: WholeOrder | null;
}
