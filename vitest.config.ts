import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/{unit,corpus}/**/*.test.ts'],
    globalSetup: ['tests/support/announce.ts', 'tests/support/scratch.ts'],
    // No test mocks a module, and loading the source anew for each file takes longer than most tests.
    isolate: false,
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
