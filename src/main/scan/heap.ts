import { setFlagsFromString } from 'node:v8'

/**
 * A tree lives just long enough for V8 to conclude that its nodes last, and to put all later ones in the old heap.
 * They do not last, and collecting them there adds a third to the CPU time of a page and half to the memory.
 * Electron's V8 is left as Chromium set it up.
 */
export function expectShortLivedTrees(): void {
  if (!process.versions.electron) setFlagsFromString('--no-allocation-site-pretenuring')
}
