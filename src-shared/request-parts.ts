import { z } from 'zod';

export const path = z.string().min(1).max(4096);
export const index = z.int().nonnegative();

export const target = z.object({
  /** A resource's name, a table's row or a file's path. */
  name: path,
  /** Which copy of a resource; 0, the default, is the winner. */
  copy: index.optional(),
});
export type Target = z.infer<typeof target>;

export const options = z.record(z.string(), z.string());

export const subject = target.extend({ options: options.optional() });
export type Subject = z.infer<typeof subject>;
