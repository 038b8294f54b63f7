import { Piscina } from 'piscina'

interface Sizes {
  maxThreads: number
  idleMs: number
  /** Of each thread's heap. */
  youngMb?: number
}

/** Threads that run one of the build's entries. They start on demand and stop when idle. */
export const startWorkers = (file: string, { maxThreads, idleMs, youngMb }: Sizes): Piscina =>
  new Piscina({
    // Built beside this module. In an installed app, a thread imports the copy that lies outside Electron's archive.
    filename: new URL(/* @vite-ignore */ file, import.meta.url).href.replace('/app.asar/', '/app.asar.unpacked/'),
    minThreads: 0,
    maxThreads,
    idleTimeout: idleMs,
    recordTiming: false,
    resourceLimits: { maxYoungGenerationSizeMb: youngMb },
  })
