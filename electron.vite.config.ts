import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

export default defineConfig({
  main: {
    build: {
      target: 'node20',
      rollupOptions: {
        input: {
          desktop: 'src/main/desktop/index.ts',
          cli: 'src/main/cli/index.ts',
          'page-worker': 'src/main/scan/page-worker.ts',
        },
        // One flat folder, so that every chunk finds the worker, the UI and the resources by the same relative path.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  // The editor is large, and is loaded from this machine.
  renderer: { plugins: [react()], build: { minify: true, chunkSizeWarningLimit: 6000 } },
})
