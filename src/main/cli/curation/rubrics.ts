import { counted } from '../../../shared/counted'
import { catchUp } from '../../scan/archive/curation/background'
import { isSameName } from '../../scan/archive/curation/rubric-references'
import { removeRubric, saveRubric } from '../../scan/archive/curation/rubrics'
import { takeIn } from '../../scan/archive/intake'
import { type Globals, withEngine } from '../data'
import { type Listing, report, say, tableLines, writeJsonLines } from '../output'

export function list(options: Globals & Listing): Promise<void> {
  return withEngine(options, async ({ store }) => {
    const rubrics = store.rubrics.described()
    const rows = rubrics.map(({ name, count, examples, query }) => [
      name,
      `${count}`,
      `${examples.length}`,
      query ?? '',
    ])
    if (options.format === 'jsonl') await writeJsonLines(rubrics)
    else if (rows.length === 0)
      report('There are no rubrics. Define one with “feedwright rubric set NAME --query TEXT”.')
    else say(tableLines([['NAME', 'ITEMS', 'EXAMPLES', 'QUERY'], ...rows]).join('\n'))
  })
}

export function set(
  name: string,
  options: Globals & { query?: string; example?: string[]; drop?: string[] },
): Promise<void> {
  return withEngine(options, async (engine) => {
    const { store } = engine
    const find = () => store.rubrics.described().find((each) => isSameName(each.name, name.trim()))
    const old = find()
    const examples = [...(old?.examples.map(({ id }) => id) ?? []), ...(options.example ?? [])]
    saveRubric(store, {
      oldName: old?.name,
      name,
      query: options.query ?? old?.query ?? null,
      examples: examples.filter((id) => !options.drop?.includes(id)),
    })
    await takeIn(engine)
    await catchUp(engine)
    say(`${name}: ${counted(find()?.count ?? 0, 'item')}`)
  })
}

export function remove(name: string, options: Globals): Promise<void> {
  return withEngine(options, ({ store }) => {
    removeRubric(store, name)
    say(`${name}: removed`)
  })
}
