import { countsOf, shareOf } from '../../../shared/counts'
import { escapeRegex } from '../../../shared/regex'
import type { Rule } from '../../../shared/source/types'
import { isSameHeadline } from '../../extract/likeness'
import { isHeading, isLink } from '../../extract/main-link'
import { closest, type Element } from '../../page/nodes'
import type { Page } from '../../page/page'
import { selectOne } from '../../page/select'
import { elementsIn, spanOf, wholePage } from '../../page/span'
import { UNREAD } from '../../page/tags'
import { lineOf, squeezed } from '../../page/text'
import { namedSteps, selectorsFor, tagOf } from '../rules/selector'
import { pageKey } from './addresses'
import type { Sample } from './samples'
import type { Choice, Trial } from './trial'

const META_RULES = ['meta[property="og:title"]', 'meta[name="twitter:title"]', 'title']
const LONGEST_TITLE_MARKUP = 2000
const MOST_TRIED = 60
const CUT_SHORT = /(?:\.\.\.|…)\W*$/

/** The elements that show a text and do not lead to another page, headings first. */
function showing(page: Page, text: string): Element[] {
  const leadsAway = (element: Element) => {
    const link = closest(element, isLink) ?? elementsIn(page, spanOf(element)).find(isLink)
    return !!link && pageKey(page.webAddress(link.attribs.href) ?? page.url) !== pageKey(page.url)
  }
  const found = page.tree.elements.filter(
    (element) =>
      element.innerEnd - element.innerStart >= text.length &&
      element.innerEnd - element.innerStart < LONGEST_TITLE_MARKUP &&
      !UNREAD.has(element.name) &&
      (isHeading(element) || element.children.some((node) => node.type === 'text' && node.data.trim())) &&
      squeezed(lineOf(page, spanOf(element))) === text &&
      (isHeading(element) || !leadsAway(element)),
  )
  const rankOf = (element: Element) => (isHeading(element) ? Number(element.name[1]) : 7)
  return found.sort((a, b) => rankOf(a) - rankOf(b))
}

function declaredTitle(page: Page): string {
  const element = selectOne(page, 'title', wholePage(page))
  return element ? lineOf(page, spanOf(element)) : ''
}

/** Whether a headline is a title with a date before or after it. */
const isDatedForm = (headline: string, title: string) =>
  title !== '' &&
  (headline.startsWith(title) || headline.endsWith(title)) &&
  /^\p{L}{0,10}\d+\p{L}{0,14}\d{4,}$/u.test(headline.replace(title, ''))

/** The heading of a page that says the same as a headline, or nearly. */
function echoOf(page: Page, headline: string): string | undefined {
  const headings = page.tree.elements.filter(isHeading).map((heading) => lineOf(page, spanOf(heading)))
  return (
    headings.find((text) => squeezed(text) === squeezed(headline)) ??
    headings.find((text) => text.length > headline.length / 2 && isSameHeadline(text, headline)) ??
    headings.find((text) => isDatedForm(squeezed(headline), squeezed(text)))
  )
}

/** A heading's own words, where `<title>` has them without the date, badge or subtitle that is marked up beside them. */
function bareHeading(page: Page, title: string): string | undefined {
  const declared = squeezed(declaredTitle(page))
  const heading = declared.includes(title) ? undefined : showing(page, title).find(isHeading)
  const bare = squeezed(heading?.children.map((node) => (node.type === 'text' ? node.data : '')).join(' '))
  return bare && (declared.startsWith(bare) || declared.endsWith(bare)) ? bare : undefined
}

/** The listing's headline where the article bears it out, else what the article says, unless all of them say it. */
function believedTitles({ samples, links }: Trial): string[] {
  const said = samples.map(({ lead, page, automatic }) => {
    const printed = links.get(lead.key)?.headline || lead.text
    const [own, headline] = [squeezed(automatic.values.title), squeezed(printed)]
    // Where the article's title is the headline and more, this is how the rest begins.
    const rest = own.includes(headline) ? own.replace(headline, '').slice(0, 10) : ''
    return { lead, page, printed, own, headline, rest }
  })
  const [ownUses, restUses] = [countsOf(said.map(({ own }) => own)), countsOf(said.map(({ rest }) => rest))]
  const headlineUses = countsOf([...links.values()].map(({ headline }) => squeezed(headline)))
  return said.map(({ lead, page, printed, own, headline, rest }) => {
    const bare = ownUses.get(own) === 1 && bareHeading(page, own)
    if (bare) return bare
    if (own && (own === headline || lead.anchors.some(({ text }) => squeezed(text) === own))) return own
    const isLabel = lead.anchors.some(({ text, role }) => text === printed && role === 'label')
    const isTelling = headline !== '' && !isLabel && !CUT_SHORT.test(printed) && (headlineUses.get(headline) ?? 0) <= 2
    if (!own || (ownUses.get(own) ?? 0) > 1) return squeezed(echoOf(page, printed)) || (isTelling ? headline : own)
    if (!isTelling) return own
    const declared = squeezed(declaredTitle(page))
    // A listing may shorten titles that all begin alike.
    if (rest && declared.includes(own) && showing(page, own).some(isHeading) && !showing(page, headline)[0]) return own
    // A rest that other articles have too is the site's name or a badge. Any other makes the title a fuller headline.
    if (rest && (restUses.get(rest) ?? 0) > 1) return headline
    if (!declared.includes(headline)) return !declared.includes(own) && showing(page, headline)[0] ? headline : own
    return rest && declared.includes(own) && !showing(page, headline)[0] ? own : headline
  })
}

/** `<title>` up to the words that the site puts after it. */
function declaredRules({ page, lead }: Sample): Rule[] {
  const [before, after] = declaredTitle(page).split(lead.text)
  const mark = before === '' ? after?.match(/^[^\p{L}\p{N}]*[\p{L}\p{N}]{1,20}/u)?.[0] : undefined
  return mark ? [{ css: 'title', regex: `^(.+?)${escapeRegex(mark)}` }] : []
}

/** A heading may hold a date or a badge beside the title. */
function trimmedRules({ page }: Sample, title: string): Rule[] {
  const headings = page.tree.elements.filter(
    (element) => isHeading(element) && squeezed(lineOf(page, spanOf(element))).includes(title),
  )
  return headings.slice(0, 2).flatMap((heading) => {
    const extras = heading.children.filter((node) => node.type === 'tag')
    const removals = extras.slice(0, 3).map((extra) => namedSteps(extra)[0] ?? tagOf(extra))
    const choices = removals.length > 1 ? [...removals, [...new Set(removals)]] : removals
    return selectorsFor(heading)
      .slice(0, 4)
      .flatMap((css) => choices.map((remove) => ({ css, remove })))
  })
}

export function titleChoice(trial: Trial): Choice {
  const { samples, links } = trial
  const believed = believedTitles(trial)
  const agreement = (texts: (string | null | undefined)[]) =>
    shareOf([...texts.entries()], ([at, text]) => text && squeezed(text) === believed[at])
  const shown = samples.slice(0, 3).flatMap(({ page }, at) => showing(page, believed[at] ?? '').slice(0, 3))
  const rules: Rule[] = [
    ...[...new Set(shown.flatMap((element) => [...selectorsFor(element), tagOf(element)]))].slice(0, MOST_TRIED),
    ...(samples[0] ? trimmedRules(samples[0], believed[0] ?? '') : []),
    ...META_RULES,
  ]
  const options: [Choice, number][] = []
  for (const own of rules) {
    const texts = trial.values('title', own).map((value) => value?.text)
    if (agreement(texts) === 1) return { own }
    if (!texts.includes(undefined)) options.push([{ own }, agreement(texts)])
  }
  const automatic = agreement(samples.map(({ automatic }) => automatic.values.title))
  if (automatic === 1) return {}
  for (const own of samples.slice(0, 1).flatMap(declaredRules)) {
    options.push([{ own }, agreement(trial.values('title', own).map((value) => value?.text))])
  }

  const isHeadline = (element: Element, { key }: { key: string }) =>
    squeezed(lineOf(trial.leads.page, spanOf(element))) === squeezed(links.get(key)?.headline)
  for (const entry of trial.entrySelectors(isHeadline).slice(0, 8)) {
    const entries = trial.follow({ title: entry })
    options.push([{ entry }, agreement(samples.map(({ lead }) => entries.get(lead.key)?.entry?.core.title?.text))])
  }
  // A rule goes before the automatic value where they do equally well, as it will not change its mind.
  const [choice = {}, share = 0] = options.sort((a, b) => b[1] - a[1])[0] ?? []
  return share >= automatic && share > 0.5 ? choice : {}
}
