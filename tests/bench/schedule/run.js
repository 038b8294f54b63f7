// Prints what the default schedule and a fixed one cost, in scans and in delay, on simulated publishers.
import { fileURLToPath } from 'node:url'
import { runnerImport } from 'vite'

const { module } = await runnerImport(fileURLToPath(new URL('publishers.ts', import.meta.url)))
const SEEDS = [1, 2, 3, 4, 5]

function row(publisher, every) {
  const runs = SEEDS.map((seed) => module.simulate(publisher, { every }, seed))
  const mean = (figure) => Number((runs.reduce((sum, run) => sum + run[figure], 0) / runs.length).toPrecision(3))
  return { publisher, every, ...Object.fromEntries(Object.keys(runs[0]).map((figure) => [figure, mean(figure)])) }
}

console.table(Object.keys(module.PUBLISHERS).flatMap((publisher) => [row(publisher), row(publisher, '30m')]))
