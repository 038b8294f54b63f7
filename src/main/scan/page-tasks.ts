import type { Enclosure } from '../../shared/item'
import { LIMITS } from '../../shared/limits'
import { ProblemError, problemOf } from '../../shared/problem'
import type { GroupKind } from '../../shared/site-map'
import { givesMessages, type Rule, type StepObject } from '../../shared/source/types'
import { proposeColumns } from '../analyze/vocabulary/proposals'
import { contextOf, type Settings } from '../extract/context'
import { glanceAtFeed } from '../extract/feeds/glance'
import { faultsOf } from '../extract/feeds/read'
import { followFeed } from '../extract/feeds/step'
import { type Filterable, judge } from '../extract/filter'
import { garbling } from '../extract/garbled'
import { followStep, type Link } from '../extract/links'
import { sightOf } from '../extract/listing-sight'
import { nextPage } from '../extract/next-page'
import { isPresent } from '../extract/presence'
import { type Probe, probePage } from '../extract/probe'
import { canonicalOf, readDocument, readTarget, type TargetOptions } from '../extract/target'
import { screenFeed, screenListing, screenTarget, wallBehindRefusal } from '../extract/walls/screen'
import { glanceOf } from '../learn/category/glance'
import { sketchOf, stepOfLesson } from '../learn/category/sketch'
import { learnStructure } from '../learn/fields'
import { controlOf, messagesAround, nodesOf } from '../learn/recording/controls'
import { learnMark } from '../learn/recording/mark'
import { recordsOf } from '../learn/records'
import { stepTo } from '../learn/repair/steps'
import { relearnStructure } from '../learn/repair/structure'
import { surveyPage } from '../learn/repair/survey'
import { describeGroup } from '../learn/site/describe'
import { mapOf } from '../learn/site/groups'
import { outlineOf } from '../learn/site/outline'
import { dataDraftOf, dataOutlineOf } from '../learn/suggest/data/draft'
import { draftOf } from '../learn/suggest/draft'
import { leadsOf } from '../learn/suggest/leads'
import { overviewOf } from '../learn/suggest/overview'
import { gridOf } from '../learn/teach/grid'
import { learnLesson } from '../learn/teach/lesson'
import { describePointer } from '../learn/teach/pointed'
import { decodePage, Page, type PageBytes } from '../page/page'
import { previewOf } from '../page/preview'
import { selectorsOf } from '../page/selectors'
import { viewsOf } from '../page/views'
import { sift } from './archive/curation/sieve'
import { within } from './time-limit'

const CHARS_PER_TIME_LIMIT = 5 * 1024 * 1024

function withinTimeLimit<T>(page: Page, work: () => T): T {
  // Parsing is bounded by the size limit, and is not the rules' time.
  void page.tree
  const limitMs = LIMITS.rulesMsPerPage * Math.max(1, Math.ceil(page.source.length / CHARS_PER_TIME_LIMIT))
  return within(limitMs, work, {
    code: 'rules-timed-out',
    message: `The rules took more than ${limitMs / 1000} s on ${page.url}.`,
    fix: 'Look for a regular expression that repeats a repeat, such as (a+)+. On a very large page, narrow the rules with begin and end.',
    url: page.url,
  })
}

/** Learning shares the workers with scans, and must not keep one for long. */
const learning =
  <Input, Output>(task: (input: Input) => Output) =>
  (input: Input): Output =>
    within(LIMITS.learningMs, () => task(input), {
      code: 'too-much-to-learn',
      message: `Studying the pages took more than ${LIMITS.learningMs / 1000} s.`,
      fix: 'Start from a smaller page of the site, or write the rules by hand.',
    })

/** The work that takes a page's tree. Plain data goes in and comes out, so that it can run in a worker thread. */
const PAGE_TASKS = {
  /** With the `link` that led to it, a wall is refused and the page's other links are noted. */
  listing({ bytes, step, options, link }: { bytes: PageBytes; step: StepObject; options: TargetOptions; link?: Link }) {
    const { settings, structure } = options
    const page = decodePage(bytes, settings.encoding)
    return withinTimeLimit(page, () => {
      const context = contextOf(page, settings, structure)
      if (step.feed) {
        if (link) screenFeed(page, link)
        return { ...followFeed(context, step, [], options), problems: faultsOf(page), sight: undefined }
      }
      const { links, dropped } = followStep(context, step, [], settings.ignoreParams)
      if (link) screenListing(page, link, links.length)
      const sight =
        link &&
        sightOf(
          page,
          links.map(({ url }) => url),
        )
      return { links, dropped, next: nextPage(context, step, [], links.length === 0), sight }
    })
  },

  target({ bytes, options, link }: { bytes: PageBytes; options: TargetOptions; link?: Link }) {
    const page = decodePage(bytes, options.settings.encoding)
    if (link && options.structure.feed) screenFeed(page, link)
    const target = withinTimeLimit(page, () =>
      readTarget(contextOf(page, options.settings, options.structure), options),
    )
    const garbled = garbling(page, target.readings)
    if (garbled?.isFatal) throw new ProblemError(garbled.problem)
    const problems = garbled ? [garbled.problem] : []
    if (target.isFeed)
      return { target, problems: [...problems, ...faultsOf(page)], isDoubtful: false, sight: undefined }
    const isDoubtful = !!link && screenTarget(page, link, options.structure, target)
    const isList = link && givesMessages(options.structure)
    const sight = isList
      ? sightOf(
          page,
          target.readings.map(({ values }) => values.link ?? page.url),
        )
      : undefined
    return { target, problems, isDoubtful, sight }
  },

  loggedIn({ bytes, encoding, rule }: ViewInput & { rule: Rule }) {
    const page = decodePage(bytes, encoding)
    return withinTimeLimit(page, () => isPresent(page, rule))
  },

  refusal: ({ bytes }: ViewInput) => wallBehindRefusal(decodePage(bytes)),

  document({ enclosure, link, options }: { enclosure: Enclosure; link: Link; options: TargetOptions }) {
    return withinTimeLimit(new Page(enclosure.url, ''), () => readDocument(enclosure, link, options))
  },

  filter({ filter, items }: { filter: NonNullable<Settings['filter']>; items: Filterable[] }) {
    return withinTimeLimit(new Page('stored items', ''), () => items.map((each) => judge(filter, each)))
  },

  sift,

  columns: learning(proposeColumns),

  probe({ bytes, probe, settings }: { bytes: PageBytes; probe: Probe; settings: Settings }) {
    const page = decodePage(bytes, settings.encoding)
    return withinTimeLimit(page, () => probePage(page, probe, settings))
  },

  decode({ bytes, encoding }: ViewInput) {
    const page = decodePage(bytes, encoding)
    return { source: page.source, kind: page.kind, encoding: page.encoding }
  },

  canonical: ({ bytes, encoding }: ViewInput) => canonicalOf(decodePage(bytes, encoding)),

  feedGlance({ bytes, settings }: { bytes: PageBytes; settings: Settings }) {
    const page = decodePage(bytes)
    return page.kind === 'html' && /^\s*</.test(page.source)
      ? null
      : withinTimeLimit(page, () => glanceAtFeed(page, settings))
  },

  records: learning(({ bytes, encoding }: ViewInput) => recordsOf(decodePage(bytes, encoding))),

  outline({ bytes, settings }: { bytes: PageBytes; settings: Settings }) {
    const page = decodePage(bytes, settings.encoding)
    return withinTimeLimit(page, () => outlineOf(page, settings))
  },

  map: learning(mapOf),

  group: learning(({ kind, pages, settings }: { kind: GroupKind; pages: PageBytes[]; settings: Settings }) => {
    const decoded = pages.map((bytes) => decodePage(bytes, settings.encoding))
    return describeGroup(kind, decoded, settings)
  }),

  overview: learning(({ bytes, settings }: { bytes: PageBytes; settings: Settings }) =>
    overviewOf(decodePage(bytes), settings),
  ),

  draft: learning(draftOf),

  dataOutline: learning(({ bytes, settings }: { bytes: PageBytes; settings: Settings }) =>
    dataOutlineOf(decodePage(bytes), settings),
  ),

  dataDraft: learning(dataDraftOf),

  survey: learning(surveyPage),

  stepTo: learning(stepTo),

  relearn: learning(relearnStructure),

  sketch: learning(({ bytes, encoding }: ViewInput) => sketchOf(decodePage(bytes, encoding))),

  categoryStep: learning(stepOfLesson),

  glance: learning(({ bytes, encoding }: ViewInput) => glanceOf(leadsOf(decodePage(bytes, encoding)))),

  lesson: learning(learnLesson),

  structure: learning(learnStructure),

  pointed: learning(describePointer),

  grid: learning(gridOf),

  control: learning(({ bytes, encoding, node, isAwaited }: ViewInput & { node: number; isAwaited: boolean }) =>
    controlOf(decodePage(bytes, encoding), node, isAwaited),
  ),

  messages: learning(({ bytes, node, settings }: { bytes: PageBytes; node: number; settings: Settings }) =>
    messagesAround(decodePage(bytes, settings.encoding), node, settings),
  ),

  nodes: learning(({ bytes, encoding, selectors }: ViewInput & { selectors: (string | undefined)[] }) =>
    nodesOf(decodePage(bytes, encoding), selectors),
  ),

  mark: learning(learnMark),

  selectors({ bytes, encoding }: ViewInput) {
    const { tree } = decodePage(bytes, encoding)
    return tree.elements.map(selectorsOf(tree))
  },

  views: ({ bytes, encoding }: ViewInput) => viewsOf(decodePage(bytes, encoding)),

  preview: ({ bytes, encoding, assetPrefix }: ViewInput & { assetPrefix: string }) =>
    previewOf(decodePage(bytes, encoding), assetPrefix),
}

interface ViewInput {
  bytes: PageBytes
  encoding?: string
}

type Tasks = typeof PAGE_TASKS
export type TaskName = keyof Tasks
export type TaskInput<Name extends TaskName> = Parameters<Tasks[Name]>[0]
export type TaskOutput<Name extends TaskName> = ReturnType<Tasks[Name]>
export type TaskReply<Name extends TaskName> = { output: TaskOutput<Name> } | Pick<ProblemError, 'problem' | 'kind'>

export interface Task<Name extends TaskName> {
  name: Name
  input: TaskInput<Name>
}

export function runPageTask<Name extends TaskName>({ name, input }: Task<Name>): TaskReply<Name> {
  try {
    return { output: (PAGE_TASKS[name] as (input: TaskInput<Name>) => TaskOutput<Name>)(input) }
  } catch (error) {
    // An error's own fields would not survive the way back from a worker.
    return { problem: problemOf(error), kind: error instanceof ProblemError ? error.kind : 'failed' }
  }
}
