import type { Suggestion } from '../../shared/suggestion'
import { suggest } from '../scan/discover/suggest'
import type { Engine } from '../scan/engine'
import { type Globals, withEngine } from './data'
import { report, reportProblem, write } from './output'

function reportFindings({ id, feeds, warnings, otherLists, problem }: Suggestion): void {
  if (problem) reportProblem(problem)
  for (const warning of warnings) reportProblem(warning, id)
  for (const { url } of feeds) report(`The site has a feed of its own: ${url}`)
  if (otherLists.length > 0) report('Other lists, for “suggest --list ID”:')
  for (const { id, label, count, headlines } of otherLists)
    report(`  ${id}  ${label}${count > 0 ? ` (${count}): ${headlines.join(' | ')}` : ''}`)
}

/** Asks for a suggestion, and tells on stderr how it goes and what else was found. Sets the exit status if it fails. */
export async function suggestAloud(engine: Engine, url: string, list?: string): Promise<Suggestion> {
  const suggestion = await suggest(engine, url, { list, onProgress: (step) => report(`${step.message}: ${step.url}`) })
  reportFindings(suggestion)
  if (suggestion.problem) process.exitCode = 1
  return suggestion
}

export function run(url: string, options: Globals & { list?: string }): Promise<void> {
  return withEngine(
    options,
    async (engine) => {
      const { text } = await suggestAloud(engine, url, options.list)
      if (text !== null) await write([text])
    },
    { storesNothing: true },
  )
}
