import { z } from 'zod';
import { conflictPolicy } from './api/write-plan.js';
import { options, path, subject } from './request-parts.js';
import { isWellPacked, type Subjects } from './subjects.js';

const subjects: z.ZodType<Subjects> = z.union([
  z.array(subject),
  z
    .object({
      names: z.string(),
      ends: z.instanceof(Uint32Array),
      copies: z.instanceof(Uint16Array),
      options: z.array(z.object({ name: z.string(), options })),
    })
    .refine(isWellPacked),
]);

const output = { folder: path, onConflict: conflictPolicy };

const exportJob = z.object({
  kind: z.literal('export'),
  ...output,
  subjects,
  /** The files' name, without extension. The default is the Scene's. */
  name: z.string().min(1).max(200).optional(),
  format: z.string().max(32),
  animations: z.union([z.literal('all'), z.array(z.string())]),
  /** The pose, for formats without animations. With no animation it is the rest pose. */
  animation: z.string().optional(),
  time: z.number().nonnegative().optional(),
  height: z.number().positive().optional(),
  /** Also writes the collision, as meshes of their own. */
  collision: z.boolean().optional(),
});
export type ExportJob = z.infer<typeof exportJob>;

const extractJob = z.object({
  kind: z.literal('extract'),
  ...output,
  /** Options, such as colours, are for conversions. */
  targets: subjects,
  /** The formats to convert to. A file that none of them takes is written as it is stored. */
  convert: z.array(z.string()).optional(),
  /** Also writes every file that the targets need. */
  withDependencies: z.boolean().optional(),
});
export type ExtractJob = z.infer<typeof extractJob>;

export const job = z.discriminatedUnion('kind', [exportJob, extractJob]);
export type Job = z.infer<typeof job>;
