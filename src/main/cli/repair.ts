import { createTwoFilesPatch } from 'diff'
import type { PreviewItem, Repair } from '../../shared/monitor'
import type { Engine } from '../scan/engine'
import { applyRepair, undoRepair } from '../scan/repair/decisions'
import { findRepair } from '../scan/repair/propose'
import { findSource } from '../scan/sources/catalogue'
import { type Globals, withEngine } from './data'
import { type Listing, report, say, writeJsonLines } from './output'

const EXCERPT_LENGTH = 100

function previewLines(heading: string, items: PreviewItem[]): string[] {
  const lines = items.flatMap(({ link, title, published, text }) => [
    `  ${published?.slice(0, 10) ?? 'no date   '}  ${title ?? '(no title)'}`,
    ...[link, text?.replace(/\s+/g, ' ').slice(0, EXCERPT_LENGTH) ?? '(no text)'].flatMap((line) =>
      line ? `${' '.repeat(14)}${line}` : [],
    ),
  ])
  return ['', `${heading}:`, ...(lines.length > 0 ? lines : ['  nothing'])]
}

function textOf({ baseRevision, before, after, findings, doubts, preview }: Repair): string {
  const patch = createTwoFilesPatch(`revision ${baseRevision}`, 'repaired', before, after)
  return [
    ...findings,
    ...doubts.map((doubt) => `Needs a look: ${doubt}`),
    '',
    patch.slice(patch.indexOf('---')).trimEnd(),
    ...previewLines('The old rules give', preview.before),
    ...previewLines('The new rules give', preview.after),
  ].join('\n')
}

interface Wish {
  apply?: boolean
  found?: string
  undo?: boolean
}

/** `--apply` takes the stored proposal, not one that the site may lead to a minute later. */
async function repairOf(engine: Engine, id: string, { apply, found }: Wish): Promise<Repair> {
  if (found !== undefined) return applyRepair(engine, id, 'operator', found)
  const { key } = findSource(engine.store, id)
  const kept = engine.store.repairs.of(key)
  if (kept?.status === 'applied' && !engine.store.repairs.vigilOf(key)?.trouble) return kept
  if (apply && kept?.status === 'proposed') return applyRepair(engine, id, 'operator', kept.found)
  report(`Reading the site of ${id}…`)
  const proposal = await findRepair(engine, id)
  return apply ? applyRepair(engine, id, 'operator', proposal.found) : proposal
}

export function run(id: string, options: Globals & Listing & Wish): Promise<void> {
  return withEngine(options, async (engine) => {
    if (options.undo) {
      undoRepair(engine, id)
      return report(`${id} has its earlier rules again, and no repair of them will be applied by itself.`)
    }
    const repair = await repairOf(engine, id, options)
    if (options.format === 'jsonl') await writeJsonLines([repair])
    else say(textOf(repair))
    report(
      repair.status === 'applied'
        ? `Applied as revision ${repair.baseRevision + 1}, which scans now use. “feedwright repair ${id} --undo” takes it back.`
        : `The rules are unchanged. “feedwright repair ${id} --apply --found ${repair.found}” applies this proposal.`,
    )
  })
}
