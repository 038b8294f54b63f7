import { pathToFileURL } from 'node:url'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

/** The language detector's table as JSON, which loads in a third of the time and half the memory of its object literal. */
const languageTableAsJson = {
  name: 'language-table-as-json',
  async load(id: string) {
    if (!id.endsWith('/eld/src/ngrams/extrasmall.js')) return null
    const { ngramsData } = await import(pathToFileURL(id).href)
    return `export const ngramsData = JSON.parse(${JSON.stringify(JSON.stringify(ngramsData))})`
  },
}

export default defineConfig({
  main: {
    plugins: [languageTableAsJson],
    build: {
      target: 'node20',
      // Libraries are bundled, since finding and loading their hundreds of files is most of a command's start-up.
      externalizeDeps: false,
      rollupOptions: {
        // These find files of their own at run time.
        external: ['multilingual-stemmer', 'piscina', 'open', 'playwright-core'],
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
