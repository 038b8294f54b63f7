import { groupBy } from '../../shared/group-by'
import { type MapPage, type MapProgress, PRUNINGS, type SiteMap } from '../../shared/site-map'
import { writeTemplateLibrary } from '../publish/template-library'
import { mapSite } from '../scan/discover/map-site'
import { type Globals, withEngine } from './data'
import { progressBar, report, reportProblem, say, tableLines, write, writeJsonLines } from './output'

interface Options extends Globals {
  pages: number
  format: 'text' | 'jsonl' | 'xml'
  tree?: boolean
}

function shortener({ start }: SiteMap): (url: string) => string {
  const { origin } = new URL(start)
  return (url) => (url.startsWith(`${origin}/`) ? url.slice(origin.length) : url)
}

function groupLines(map: SiteMap): string[] {
  const short = shortener(map)
  const rows = map.groups.map(({ id, kind, size, readCount, interLinkDegree, mask, samples }) => ({
    cells: [String(id), kind, String(size), String(readCount), interLinkDegree.toFixed(2), mask ?? '(none)'],
    examples: samples.slice(0, 2).map(({ url }) => short(url)),
  }))
  const [heading = '', ...table] = tableLines([
    ['GROUP', 'KIND', 'PAGES', 'READ', 'DEGREE', 'MASK AND SAMPLES'],
    ...rows.map(({ cells }) => cells),
  ])
  const indent = ' '.repeat(heading.indexOf('MASK') + 2)
  return [heading, ...rows.flatMap(({ examples }, at) => [table[at] ?? '', ...examples.map((url) => indent + url)])]
}

function treeLines(map: SiteMap): string[] {
  const short = shortener(map)
  const childrenOf = groupBy(map.tree.entries(), ([, { parent }]) => parent)
  const noteOf = ({ state, group, problem }: MapPage) =>
    problem?.message ?? `group ${group}${state === 'seen' ? ', not read' : ''}`
  const lines = map.tree.slice(0, 1).map((page) => `${page.url}  (${noteOf(page)})`)
  function addChildren(parent: number, indent: string): void {
    for (const [order, [at, page]] of (childrenOf.get(parent) ?? []).entries()) {
      const isLast = order + 1 === childrenOf.get(parent)?.length
      lines.push(`${indent}${isLast ? '└─' : '├─'} ${short(page.url)}  (${noteOf(page)})`)
      addChildren(at, indent + (isLast ? '   ' : '│  '))
    }
  }
  addChildren(0, '')
  return lines
}

function reportTotals({ tree, pruned, problems }: SiteMap): void {
  const count = (state: MapPage['state']) => tree.filter((page) => page.state === state).length
  const leftOut = PRUNINGS.filter((reason) => pruned[reason] > 0).map((reason) => `${pruned[reason]} ${reason}`)
  report(`Pages: ${count('read')} read, ${count('failed')} failed, ${count('seen')} seen but not read.`)
  if (leftOut.length > 0) report(`Links left out: ${leftOut.join(', ')}.`)
  if (tree.length === 1) report('The start page links to no other page of its site. It may need scripts to show them.')
  for (const problem of problems) reportProblem(problem)
}

export function run(url: string, options: Options): Promise<void> {
  const { pages, format, tree } = options
  return withEngine(
    options,
    async (engine) => {
      let progress: MapProgress = { stage: 'walking', done: 0, total: pages, url }
      const bar = progressBar(() => {
        const { stage, done, total } = progress
        return { share: done / total, text: `${done} of ${total} ${stage === 'walking' ? 'pages' : 'templates'}` }
      })
      const onProgress = (latest: MapProgress) => {
        progress = latest
      }
      const map = await mapSite(engine, { url, pages, onProgress }).finally(bar.stop)

      if (format === 'xml') await write([writeTemplateLibrary(map)])
      else if (format === 'jsonl') await writeJsonLines(tree ? map.tree : map.groups)
      else say((tree ? treeLines(map) : groupLines(map)).join('\n'))
      reportTotals(map)
    },
    { storesNothing: true },
  )
}
