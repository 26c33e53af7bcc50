import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    scratch: string;
  }
}

/** One folder for all that a run writes. */
export default function makeScratch(project: TestProject) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'menagerie-test-'));
  project.provide('scratch', folder);
  // Windows keeps a database until the worker that has it open is gone.
  return () => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
}
