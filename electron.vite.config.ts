import { readFileSync } from 'node:fs'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import type { Plugin } from 'vite'
import { dependencies } from './package.json'
import { buildId } from './scripts/lib/build.js'
import { compactLanguageTable, lazyStemmer } from './scripts/lib/bundle-plugins.js'

// The licences of the libraries that are bundled, which must travel with their code.
const license = { fileName: 'LICENSES.md' }
// The editor carries other libraries inside it.
const editorNotices: Plugin = {
  name: 'editor-notices',
  generateBundle() {
    const source = readFileSync('node_modules/monaco-editor/ThirdPartyNotices.txt')
    this.emitFile({ type: 'asset', fileName: 'LICENSES-monaco.txt', source })
  },
}

export default defineConfig({
  main: {
    plugins: [compactLanguageTable, lazyStemmer],
    define: { BUILD_ID: JSON.stringify(buildId()) },
    build: {
      target: 'node20',
      license,
      // Libraries are bundled, since finding and loading their hundreds of files is most of a command's start-up.
      externalizeDeps: false,
      rollupOptions: {
        // All but these, which find files of their own at run time or are loaded by `require`.
        external: Object.keys(dependencies),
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
  renderer: { plugins: [react(), editorNotices], build: { license, minify: true, chunkSizeWarningLimit: 6000 } },
})
