import { pathToFileURL } from 'node:url'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

/**
 * The language detector's table is a literal of 50,000 objects, which takes 0.2 s and 60 MB to load. Here each stays
 * a short string until it is looked up.
 */
const compactLanguageTable = {
  name: 'compact-language-table',
  async load(id: string) {
    if (!id.endsWith('/eld/src/ngrams/extrasmall.js')) return null
    const { ngrams, ...rest } = (await import(pathToFileURL(id).href)).ngramsData
    const table = Object.fromEntries(Object.entries(ngrams).map(([ngram, scores]) => [ngram, JSON.stringify(scores)]))
    return `const table = JSON.parse(${JSON.stringify(JSON.stringify(table))})
      const ngrams = new Proxy({}, { get: (_, ngram) => table[ngram] && JSON.parse(table[ngram]) })
      export const ngramsData = { ...${JSON.stringify(rest)}, ngrams }`
  },
}

export default defineConfig({
  main: {
    plugins: [compactLanguageTable],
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
