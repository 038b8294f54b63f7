import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import { buildId } from './scripts/lib/build.js'
import { compactLanguageTable, lazyStemmer } from './scripts/lib/bundle-plugins.js'

export default defineConfig({
  main: {
    plugins: [compactLanguageTable, lazyStemmer],
    define: { BUILD_ID: JSON.stringify(buildId()) },
    build: {
      target: 'node20',
      // Libraries are bundled, since finding and loading their hundreds of files is most of a command's start-up.
      externalizeDeps: false,
      rollupOptions: {
        // These find files of their own at run time.
        external: ['piscina', 'open', 'playwright-core', 'bullmq', 'ioredis', 'msgpackr'],
        input: {
          desktop: 'src/main/desktop/index.ts',
          cli: 'src/main/cli/index.ts',
          'search-worker': 'src/main/scan/archive/search-worker.ts',
          'page-worker': 'src/main/scan/page-worker.ts',
          'study-worker': 'src/main/scan/archive/study.ts',
        },
        // One flat folder, so that every chunk finds the worker, the UI and the resources by the same relative path.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  // The editor is large, and is loaded from this machine.
  renderer: { plugins: [react()], build: { minify: true, chunkSizeWarningLimit: 6000 } },
})
