import { setFlagsFromString } from 'node:v8'

const FLAGS = [
  // A tree lives just long enough for V8 to conclude that its nodes last, and to put all later ones in the old heap.
  // Collecting them there adds a third to the CPU time of a page and half to the memory.
  '--no-allocation-site-pretenuring',
  // Left to itself a heap grows to four times what it holds in a worker, and is collected every second in the main thread.
  '--heap-growing-percent=100',
  // Optimising the HTTP parser takes longer than all its parsing.
  '--wasm-tiering-budget=2000000000',
]

/** Node 20 has no middle tier, and spends a fifth of a scan optimising code that is not hot enough to repay it. */
const NODE_20_FLAGS = ['--interrupt-budget=400000', '--max-inlined-bytecode-size-cumulative=300']

/** Sets V8 up for reading many pages. Electron's is left as Chromium set it up. */
export function tuneV8(): void {
  if (process.versions.electron) return
  for (const flag of [...FLAGS, ...(process.versions.node.startsWith('20.') ? NODE_20_FLAGS : [])])
    setFlagsFromString(flag)
}
