import { existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { ImportResult } from '../../shared/api'
import { LIMITS } from '../../shared/limits'
import { type ImportInput, importSources, isList } from '../scan/import'
import { addressOf } from '../scan/import/address-list'
import { type Globals, withEngine } from './data'
import { readLimited, readSourceBytes, wrongCall } from './files'
import { type Listing, progressBar, reportProblem, say, tableLines, writeJsonLines } from './output'

const SOURCE_FILE = /^[^.].*\.(ya?ml|json)$/i

function inputsOf(argument: string): ImportInput[] {
  // "sites.list" could pass for a host.
  const mayBeAddress = !existsSync(argument) && (argument.includes('/') || !isList(argument))
  const address = mayBeAddress && addressOf(argument)
  if (address) return [{ address }]
  if (!statSync(argument, { throwIfNoEntry: false })?.isDirectory()) {
    const read = () => (isList(argument) ? readLimited(argument, LIMITS.pageBytes, 'list') : readSourceBytes(argument))
    return [{ name: argument, read }]
  }
  const names = readdirSync(argument).filter((name) => SOURCE_FILE.test(name))
  if (names.length === 0)
    throw wrongCall(`${argument} holds no source file.`, 'A source file ends in .yaml, .yml or .json.')
  return names.sort().flatMap((name) => inputsOf(join(argument, name)))
}

/** What worked first, and what needs a look last, where the eye is. */
function printTable(results: ImportResult[]): void {
  const needsLook = results.filter(({ problems }) => problems.length > 0)
  const rows = [...results.filter(({ problems }) => problems.length === 0), ...needsLook].map(
    ({ outcome, id, name, problems }) => [
      problems.length > 0 && outcome === 'added' ? 'added, needs a look' : outcome,
      id ?? '-',
      name,
    ],
  )
  say(tableLines([['RESULT', 'ID', 'FROM'], ...rows]).join('\n'))
  say(
    `\n${results.length - needsLook.length} worked, ${needsLook.length} ${needsLook.length === 1 ? 'needs' : 'need'} a look.`,
  )
}

export function run(
  paths: string[],
  options: Globals & Listing & { replace?: boolean; allowPrivate?: boolean; fullText?: boolean },
): Promise<void> {
  const inputs = paths.flatMap(inputsOf)
  return withEngine(options, async (engine) => {
    let [done, all] = [0, inputs.length]
    const bar = progressBar(() => ({ share: done / all, text: `${done}/${all}` }))
    const onResult = (_: ImportResult, total: number) => {
      done++
      all = total
    }
    const results = await importSources(engine, inputs, { ...options, onResult }).finally(bar.stop)

    // In a long list some sites are always down, and that fails the command no more than it would a scan.
    if (results.some(({ outcome }) => outcome === 'refused')) process.exitCode = 2
    else if (results.every(({ outcome }) => outcome === 'failed')) process.exitCode = 1
    for (const { name, problems } of results) for (const problem of problems) reportProblem(problem, name)
    const [only] = results
    if (options.format === 'jsonl') await writeJsonLines(results)
    else if (results.length > 1) printTable(results)
    else if (only?.id) say(`${only.id}: ${only.outcome}`)
  })
}
