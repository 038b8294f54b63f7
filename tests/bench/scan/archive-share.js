import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { newFolder, run } from './harness.js'

const IDLE = ['(idle)', 'atomicsWaitLoop']
/** The intake's entry points: in its worker, all of whose time is the archive's, and in the main thread. */
const IN_WORKER = 'studyAll'
const IN_MAIN = ['takeBatch', 'takeNext', 'takeIn']

function samplesOf({ nodes, samples }) {
  const byId = new Map(nodes.map((node) => [node.id, node]))
  const nameOf = (node) => node.callFrame.functionName
  const isWorker = nodes.some((node) => nameOf(node) === IN_WORKER)
  const inArchive = new Set()
  const mark = (node, isInside) => {
    if (isInside) inArchive.add(node.id)
    for (const child of (node.children ?? []).map((id) => byId.get(id)))
      mark(child, isInside || IN_MAIN.includes(nameOf(child)))
  }
  mark(nodes[0], isWorker)
  const busy = samples.filter((id) => !IDLE.includes(nameOf(byId.get(id))))
  return { all: busy.length, archive: busy.filter((id) => inArchive.has(id)).length }
}

/** Runs a scan under V8's profiler, and gives the share of all threads' busy samples that indexing and analysis take. */
export async function archiveShareOf([program, ...args]) {
  const folder = newFolder()
  await run([program, '--cpu-prof', `--cpu-prof-dir=${folder}`, ...args])
  const threads = readdirSync(folder).map((name) => samplesOf(JSON.parse(readFileSync(join(folder, name)))))
  const sum = (key) => threads.reduce((total, thread) => total + thread[key], 0)
  if (sum('archive') === 0) throw new Error(`The profile has no sample in ${IN_WORKER} or ${IN_MAIN.join(', ')}.`)
  return sum('archive') / sum('all')
}
