import type { Rule, Structure } from '../../../shared/source/types'
import { findArticleParts } from '../../extract/automatic/parts'
import { contextOf, type Settings } from '../../extract/context'
import type { DateContext } from '../../extract/dates/read-date'
import { isHeading } from '../../extract/main-link'
import type { Reading } from '../../extract/reading'
import { readTarget } from '../../extract/target'
import { dateOfText } from '../../extract/values'
import type { Element } from '../../page/nodes'
import type { Page } from '../../page/page'
import { selectOne } from '../../page/select'
import { wholePage } from '../../page/span'
import { fold } from '../../page/text'
import { contentRule } from '../rules/content'
import { selectorOfMost } from '../rules/selector'
import { fieldCandidates } from './fields'
import { isConstant, lengthsOf, type Template } from './template'

type Found = { element: Element; attr?: string } | undefined
type Readings = (Reading | undefined)[]

const RULED_FIELDS = ['title', 'published', 'author', 'content'] as const
const MOST_FIELDS = 8

const readAll = (pages: Page[], structure: Structure, settings: Settings): Readings =>
  pages.map((page) => readTarget(contextOf(page, settings, structure), { structure, settings }).readings[0])

function ruleOf(pages: Page[], found: Found[]): Rule | undefined {
  const css = selectorOfMost(
    pages,
    found.map((each) => each?.element),
  )
  const attr = found.find((each) => each)?.attr
  const isImplied = found.some((each) => each?.element.name === 'meta') || attr === 'datetime'
  return css && attr && !isImplied ? { css, attr } : css
}

/** A heading that is the same on every page is the site's name; the first that changes is then the title. */
function titleOf(template: Template, page: Page, automatic: Element | undefined): Found {
  if (automatic && !isConstant(template, page, automatic)) return { element: automatic }
  const headings = page.tree.elements.filter((each) => isHeading(each) && lengthsOf(template, page, each).changing > 0)
  const [element] = headings.sort((a, b) => a.name.localeCompare(b.name))
  return element && { element }
}

const varies = (values: unknown[]) => values.length < 2 || new Set(values.map((each) => JSON.stringify(each))).size > 1

/** A title or a body must differ from page to page; a date or an author must read as well as it does with no rule. */
function holds(field: (typeof RULED_FIELDS)[number], readings: Readings, automatic: Readings): boolean {
  if (!readings.every((reading) => reading?.byRule.includes(field))) return false
  const valuesIn = (some: Readings) => some.map((reading) => reading?.values[field])
  const [ruled, unruled] = [valuesIn(readings), valuesIn(automatic)]
  if (field === 'title' || field === 'content') return varies(ruled)
  return ruled.filter((value, at) => value && value === unruled[at]).length > ruled.length / 2
}

/** Whether a field only says again what a core field says. */
function repeatsCore(name: string, { values, date }: Reading, dates: DateContext): boolean {
  const { fields, title, summary, author, categories } = values
  const text = [fields?.[name]].flat().join(' ')
  const day = date?.iso?.slice(0, 10)
  if (day && dateOfText(text, dates)?.iso?.startsWith(day)) return true
  return [title, summary, author, categories?.join(' ')].some((core) => core && fold(core) === fold(text))
}

function verifiedFields(rules: Record<string, Rule>, readings: Readings, dates: DateContext): Record<string, Rule> {
  const seen = new Set<string>()
  const holding = Object.entries(rules).filter(([name]) => {
    const values = readings.map((reading) => reading?.values.fields?.[name] ?? null)
    const isNew = seen.size < seen.add(JSON.stringify(values)).size
    const isRepeat = readings.every((reading) => reading && repeatsCore(name, reading, dates))
    return isNew && !isRepeat && !values.includes(null) && varies(values)
  })
  return Object.fromEntries(holding.slice(0, MOST_FIELDS))
}

/** The template as an ordinary structure. Every rule in it has given a value on every one of the template's pages. */
export function structureOfTemplate(template: Template, settings: Settings): Structure {
  const { pages } = template
  const found = pages.map((page) => findArticleParts(page, contextOf(page, settings, {}).dates))
  const titles = pages.map((page, at) => titleOf(template, page, found[at]?.title))
  const [dates, authors] = [found.map(({ published }) => published), found.map(({ author }) => author)]
  const content = contentRule(template, found)
  const core = {
    title: ruleOf(pages, titles),
    published: ruleOf(pages, dates),
    author: ruleOf(pages, authors),
    content: content?.rule,
  }

  const body = content && pages[0] && selectOne(pages[0], content.css, wholePage(pages[0]))
  const taken = [titles[0]?.element, dates[0]?.element, authors[0]?.element, body ?? found[0]?.body?.element]
  const candidates = fieldCandidates(
    template,
    taken.filter((element) => element !== undefined),
  )
  const firstOfEachName = candidates.filter(({ name }, at) => candidates.findIndex((each) => each.name === name) === at)
  const fieldRules = Object.fromEntries(firstOfEachName.map(({ name, rule }) => [name, rule]))

  const readings = readAll(pages, { ...core, fields: fieldRules }, settings)
  const automatic = readAll(pages, { content: false }, settings)
  const structure: Structure = {}
  for (const field of RULED_FIELDS) if (holds(field, readings, automatic)) structure[field] = core[field]
  const fields =
    pages[0] && pages[1] ? verifiedFields(fieldRules, readings, contextOf(pages[0], settings, {}).dates) : {}
  return Object.keys(fields).length > 0 ? { ...structure, fields } : structure
}
