// Node does not map the `.js` in an import to a `.ts` file. See docs/limits.md.
import path from 'node:path';
import { runnerImport } from 'vite';

await runnerImport(path.join(import.meta.dirname, 'main.ts'), { logLevel: 'warn' });
