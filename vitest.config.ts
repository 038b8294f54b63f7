import { defineConfig } from 'vitest/config'

export default defineConfig({
  define: { BUILD_ID: JSON.stringify('source') },
  test: {
    env: { FEEDWRIGHT_LOOPBACK_ONLY: '1' },
    // Vitest empties style sheets unless told, even the demo's, which is imported as text.
    css: { include: [/\.css\?raw$/] },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['tests/**/*.test.ts'], exclude: ['tests/e2e/**'], maxWorkers: '100%' },
      },
      {
        extends: true,
        // Each file runs a browser, a server and its workers, so they go one at a time, after the unit tests.
        test: { name: 'e2e', include: ['tests/e2e/**/*.test.ts'], maxWorkers: 1, sequence: { groupOrder: 1 } },
      },
    ],
  },
})
