import { typedAddressOrThrow } from '../../shared/address'
import { clipped, listed } from '../../shared/source/fault'
import type { DateOrder } from '../../shared/source/types'
import type { FieldReport } from '../learn/fields'
import { type LearnedSource, learnPage, summaryOf, UNKNOWN_ADDRESS } from '../scan/discover/learn-page'
import { type Globals, withEngine } from './data'
import { isAddress, wrongCall } from './files'
import { report, reportProblem, write } from './output'
import { checkPageOptions, namedPage, type PageOptions } from './pages'
import { type Assignment, typedValuesOf } from './typed-values'

interface LearnOptions extends Globals, PageOptions {
  field: string[]
  check?: string[]
  expect?: Assignment[]
  items?: boolean
  samples: number
  start?: string
  dateOrder?: DateOrder
}

function reportField(each: FieldReport, pageNames: string[]): void {
  const name = each.field.join('.')
  const answer = (page: number | undefined) => `--check ${pageNames[page ?? -1] ?? 'PAGE'} --expect '${name}=VALUE'`
  if (each.foundCount < each.otherCount) {
    const missed = each.missedPages.map((page) => pageNames[page])
    report(`${name}: ${summaryOf(each)}.${missed.length > 0 ? ` There is none on ${missed.join(', ')}.` : ''}`)
  }
  if (!each.isVerified) report(`${name}: No rule was verified. Give a second example: ${answer(each.missedPages[0])}`)
  else if (each.doubt) {
    const { page, choices } = each.doubt
    const values = listed([...choices.map((choice) => `“${clipped(choice)}”`), ...(choices.length > 1 ? [] : ['none'])])
    report(`${name}: Rules disagree on ${pageNames[page]}: is it ${values}? To settle it, add ${answer(page)}`)
  }
  if (each.lacksDateOrder) report(`${name}: The dates do not show which number is the day. Add --date-order.`)
}

function reportFindings({ text, reports, urls, category, problem }: LearnedSource, given: string[]): void {
  const pageNames = urls.map((url, at) => given[at] ?? url)
  for (const each of reports) reportField(each, pageNames)
  if (urls.length === 1) report('The rules were tried on no other page. Name some with --check.')
  if (text.includes(UNKNOWN_ADDRESS))
    report(`The page does not give its address, so ${UNKNOWN_ADDRESS} stands for it. Give it with --url.`)
  for (const doubt of category?.doubts ?? []) report(doubt)
  for (const { name, url } of category?.others ?? []) report(`The page is also listed under “${name}”: ${url}`)
  if (problem) reportProblem(problem)
}

export function run(page: string, options: LearnOptions): Promise<void> {
  checkPageOptions(options)
  const { field, check = [], expect = [], url, encoding, dateOrder } = options
  if (expect.some((each) => each.page === 0))
    throw wrongCall('--expect comes before any --check.', 'Put it after the --check whose page has that value.')
  if (url !== undefined && isAddress(page))
    throw wrongCall('--url gives the address of a saved file, and this page is an address.', 'Leave it out.')
  const values = typedValuesOf([...field.map((text) => ({ text, page: 0 })), ...expect])
  const start = options.start === undefined ? undefined : typedAddressOrThrow(options.start)
  const pages = [namedPage(page, { url }), ...check.map((each) => namedPage(each, {}))]

  return withEngine(
    options,
    async (engine) => {
      let said = ''
      const onProgress = (message: string) => {
        if (message !== said) report(message)
        said = message
      }
      const lesson = {
        pages,
        values,
        areItems: !!options.items,
        sampleCount: options.samples,
        start,
        encoding,
        dateOrder,
      }
      const learned = await learnPage(engine, { ...lesson, onProgress })
      await write([learned.text])
      reportFindings(learned, [page, ...check])
      if (learned.problem) process.exitCode = 1
    },
    { storesNothing: true },
  )
}
