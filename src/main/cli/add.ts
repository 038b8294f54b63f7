import { readdirSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { importSources } from '../scan/import'
import { type Globals, withEngine } from './data'
import { readSourceBytes, wrongCall } from './files'
import { type Listing, reportProblem, say, writeJsonLines } from './output'

const SOURCE_FILE = /^[^.].*\.(ya?ml|json)$/i

function filesAt(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path]
  const names = readdirSync(path).filter((name) => SOURCE_FILE.test(name))
  if (names.length === 0)
    throw wrongCall(`${path} holds no source file.`, 'A source file ends in .yaml, .yml or .json.')
  return names.sort().map((name) => join(path, name))
}

export function run(paths: string[], options: Globals & Listing & { replace?: boolean }): Promise<void> {
  const files = paths.flatMap(filesAt)
  return withEngine(options, async (engine) => {
    const named = files.map((path) => ({ name: basename(path), read: () => readSourceBytes(path) }))
    const results = await importSources(engine, named, options.replace ?? false)
    if (options.format === 'jsonl') await writeJsonLines(results)
    for (const [at, { id, outcome, problems }] of results.entries()) {
      for (const problem of problems) reportProblem(problem, files[at])
      if (outcome === 'refused') process.exitCode = 2
      else if (options.format === 'text') say(`${id}: ${outcome}`)
    }
  })
}
