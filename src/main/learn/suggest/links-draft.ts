import { counted } from '../../../shared/counted'
import { mean, shareOf } from '../../../shared/counts'
import type { Problem } from '../../../shared/problem'
import type { FieldRules, StepObject } from '../../../shared/source/types'
import { contextOf, type Settings } from '../../extract/context'
import type { Reading } from '../../extract/reading'
import { readDocument, readTarget } from '../../extract/target'
import { isDatedAddress, pageKey, slugWordCount } from './addresses'
import { firstAim, secondAim } from './aims'
import { authorChoice, contentChoice, unlessConstant } from './fields'
import type { Leads } from './leads'
import { type List, listingOf } from './lists'
import { nextRuleOf, pagesFor } from './pager'
import { noArticles, noRule, warning } from './problems'
import { publishedChoice, witnessedOrder } from './published'
import { type Draft, tallyOf, warningsOf, zoneNote } from './review'
import { type Fetched, hasOwnDate, readSamples, type Sample, wallAmong } from './samples'
import { dateOrderOf, languageOf, timezoneOf } from './settings'
import { type FoundStep, stepOf } from './step'
import { titleChoice } from './title'
import { type Choice, Trial } from './trial'

type LinksList = Extract<List, { kind: 'links' }>

/** Why the samples are no articles, if they are not. */
function objectionTo(fetched: Fetched[], samples: Sample[]): string | undefined {
  if (fetched.some((each) => 'enclosure' in each) && samples.length < 2) return undefined
  const failure = fetched.find((each) => 'problem' in each)
  if (samples.length === 0) return failure?.problem.message ?? 'none of those that were tried has a page of its own.'
  const wall = wallAmong(samples)
  if (wall.length > samples.length / 2)
    return `they all show “${wall[0]?.automatic.values.title ?? 'the same page'}”, as a consent or login page does, or one that needs scripts.`
  // A short post may be outweighed by the teasers under it.
  const isPost = (sample: Sample) =>
    isDatedAddress(sample.lead.url) || (hasOwnDate(sample) && slugWordCount(sample.lead.url) > 2)
  const isListing = (sample: Sample) =>
    sample.articleLikeness < 0.3 &&
    !isPost(sample) &&
    listingOf(sample.page).lists.some(({ kind, isSound, textShare }) => kind === 'links' && isSound && textShare > 0.5)
  return shareOf(samples, isListing) > 0.5 ? 'they lead to further lists.' : undefined
}

function rulesOf(trial: Trial): { structure: FieldRules; entry: FieldRules } {
  const hasPages = trial.samples.length > 0
  const choices: Record<string, Choice> = hasPages
    ? {
        title: titleChoice(trial),
        published: publishedChoice(trial),
        author: authorChoice(trial),
        summary: unlessConstant(trial, 'summary'),
        image: unlessConstant(trial, 'image'),
        content: contentChoice(trial),
      }
    : {}
  const side = (name: keyof Choice) =>
    Object.fromEntries(
      Object.entries(choices).flatMap(([field, choice]) => (choice[name] === undefined ? [] : [[field, choice[name]]])),
    )
  return { structure: side('own'), entry: side('entry') }
}

/** What the scanner will make of the samples, in the order of their list. */
function readingsOf(trial: Trial, fetched: Fetched[], structure: FieldRules, entry: FieldRules): Reading[] {
  const { samples, settings } = trial
  return [...trial.follow(entry)].flatMap(([key, link]) => {
    const options = { structure, settings, entry: link.entry }
    const page = samples.find(({ lead }) => lead.key === key)?.page
    if (page) return readTarget(contextOf(page, settings, structure), options).readings
    const document = fetched.find((each) => 'enclosure' in each && pageKey(each.url) === key)
    return document && 'enclosure' in document ? readDocument(document.enclosure, link, options).readings : []
  })
}

function stepWarnings({ strays, missed }: FoundStep, fetched: Fetched[], sampleCount: number): Problem[] {
  const failures = fetched.flatMap((each) => ('problem' in each ? each.problem : []))
  const fix = 'Browse the source, and mend the step if the feed is not as it should be.'
  return [
    strays[0] &&
      warning(
        'stray-links',
        `The step also takes ${counted(strays.length, 'other link')}, such as ${strays[0].url}.`,
        fix,
      ),
    missed[0] &&
      warning('missed-links', `The step leaves out ${counted(missed.length, 'link')}, such as ${missed[0].url}.`, fix),
    failures[0] &&
      failures.length >= fetched.length / 3 &&
      warning(
        'failed-samples',
        `${failures.length} of ${fetched.length} samples could not be read. ${failures[0].message}`,
        failures[0].fix,
      ),
    sampleCount === 1 && warning('one-sample', 'The rules could be tried on only one sample.', fix),
  ].filter((problem) => !!problem)
}

/** A source that follows a list's links. `second` is the listing's next page. */
export function draftOfLinks(
  leads: Leads,
  second: Leads | undefined,
  list: LinksList,
  fetched: Fetched[],
  given: Settings,
): Draft | Problem {
  const { page } = leads
  const read = readSamples(fetched, leads.all, page, given)
  const objection = objectionTo(fetched, read)
  if (objection) return noArticles(page.url, list.about.label, objection)
  const wall = wallAmong(read)
  const distinct = read.filter((sample) => !wall.includes(sample))
  const { aim, articles, isMenu } = firstAim(leads, list.kin, distinct, second)
  const onward = second && secondAim(aim, list.block, second)
  const next = onward && nextRuleOf(leads, second, given)
  const found = stepOf(onward ? [aim, onward] : [aim])
  if (!found) return noRule(page.url, list.about.label)

  const order = new Map([...list.kin.flatMap((kin) => kin.leads)].map((lead, at) => [lead, at]))
  const samples = articles.sort((a, b) => (order.get(a.lead) ?? 0) - (order.get(b.lead) ?? 0))
  const pages = [...samples.map((sample) => sample.page), page]
  const language = languageOf(pages, given)
  const first = new Trial(leads, found.step, samples, given)
  const { structure, entry } = rulesOf(first)
  const listed = [...first.links.values()].flatMap((link) => link.entry?.listed?.date ?? [])
  const dates = readingsOf(first, fetched, structure, entry).flatMap(({ date }) => date ?? [])
  const isNumeric = dates.some(({ choices, provenOrder }) => choices ?? provenOrder)
  const dateOrder = isNumeric ? (witnessedOrder(first, dates) ?? dateOrderOf(listed) ?? dateOrderOf(dates)) : undefined
  const settings = { language, timezone: timezoneOf(pages, language), dateOrder }

  const trial = new Trial(leads, found.step, samples, { ...given, ...settings })
  const readings = readingsOf(trial, fetched, structure, entry)
  if (readings.length === 0) return noRule(page.url, list.about.label)
  const count = trial.links.size
  const datedCount = readings.filter(({ date }) => date).length
  const likeness = mean(samples.map((each) => each.articleLikeness))
  const unlessEmpty = (rules: FieldRules) => (Object.keys(rules).length > 0 ? rules : undefined)
  const step: StepObject = {
    ...found.step,
    entry: unlessEmpty(entry),
    ...(next ? { next, pages: pagesFor(count) } : {}),
  }
  return {
    source: { ...settings, configurators: [{ path: [page.url, step], structure: unlessEmpty(structure) }] },
    count,
    isDated: datedCount > Math.max(readings.length / 2, fetched.length / 4) && (list.isDated || likeness >= 0.3),
    areArticles: readings.length > fetched.length / 2 && likeness >= 0.5,
    isMenu,
    checked: [
      `The step takes ${counted(count, 'link')} from the start page${next ? `, and ${onward.wanted.size} more from its next page` : ''}.`,
      `Tried on ${counted(readings.length, 'sample')}: ${tallyOf(readings, structure, entry)}.`,
      ...zoneNote(settings.timezone),
    ],
    warnings: [
      ...stepWarnings(found, fetched, readings.length),
      ...warningsOf(pages[0] ?? page, readings, samples.length > 0),
    ],
  }
}
