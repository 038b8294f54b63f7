import { z } from 'zod'
import { DEFAULTS, LIMITS } from '../limits'
import type { Fault } from './fault'
import {
  jsonPathFault,
  maskFault,
  nextFault,
  regexFault,
  ruleFault,
  selectorFault,
  stepFault,
  structureFault,
} from './rule-checks'
import { loginScriptFault, scriptStepFault, waitFault } from './script-checks'
import {
  delayFault,
  encodingFault,
  everyFault,
  headerNameFault,
  headerValueFault,
  languageFault,
  languageTag,
  proxyFault,
  startFault,
  timeoutFault,
  timezoneFault,
} from './setting-checks'
import { ACTIONS, type Rule, type RuleObject, type Source } from './types'

/** What a text is written in, which decides how YAML can misread it. A `word` never holds " #". */
export type Syntax = 'selector' | 'regex' | 'text' | 'word'
export const syntaxes = z.registry<{ syntax: Syntax }>()

function refusing<Value>(faultOf: (value: Value) => Fault | null) {
  return (value: Value, context: z.RefinementCtx<Value>): void => {
    const fault = value === '' ? null : faultOf(value)
    if (fault) context.addIssue({ code: 'custom', message: fault.message, params: { fix: fault.fix } })
  }
}

const written = (syntax: Syntax, faultOf: (value: string) => Fault | null = () => null) =>
  z.string().min(1).superRefine(refusing(faultOf)).register(syntaxes, { syntax })

const key = <Value extends z.ZodType>(value: Value, description: string, examples?: string[]) =>
  value.optional().meta(examples ? { description, examples } : { description })

const oneOrMore = <Value extends z.ZodType>(value: Value) => z.union([value, z.array(value).min(1)])

const text = written('text')
// Two tags that look the same must be the same.
const label = z
  .string()
  .overwrite((typed) =>
    typed
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim()
      .normalize('NFC'),
  )
  .min(1)
  .register(syntaxes, { syntax: 'text' })
const selector = written('selector', selectorFault)
const regex = written('regex', regexFault)
const jsonPath = written('text', jsonPathFault)
const mask = written('regex', maskFault)
const anyText = z.string().register(syntaxes, { syntax: 'text' })
const duration = z.union([z.number(), written('word')])
const replaceTable = z.array(z.tuple([regex, anyText])).meta({ id: 'replaceTable' })

const rule: z.ZodType<Rule> = z
  .lazy(() => z.union([selector, ruleObject, z.array(z.union([selector, ruleObject])).min(1)]))
  .meta({ id: 'rule' })
const namedRules = z.record(text, rule)

const ruleKeys = {
  css: key(selector, 'A CSS selector. Takes the first matching element.'),
  xpath: key(text, 'An XPath expression. Takes the first matching node.'),
  json: key(jsonPath, 'A JSONPath, such as $.title: into a JSON reply or record, or into the JSON that "css" names.'),
  regex: key(
    regex,
    'A regular expression. Takes its first parentheses, else the whole match; beside another kind of rule, it narrows that value.',
  ),
  begin: key(
    oneOrMore(regex),
    'A regular expression that the value starts after. A list is a chain of landmarks, skipped to in turn.',
  ),
  end: key(
    oneOrMore(regex),
    'A regular expression that the value stops before, sought after "begin". A list is a chain of landmarks.',
  ),
  from: key(z.enum(['start', 'end']), 'Where landmarks are sought from. "end" seeks backwards.'),
  attr: key(written('word'), "Takes this attribute in place of the element's text.", [
    'href',
    'src',
    'datetime',
    'content',
    'title',
  ]),
  all: key(z.boolean(), 'Takes every match, not just the first.'),
  remove: key(oneOrMore(selector), 'Selectors of elements to leave out of the value, such as share buttons.'),
  type: key(
    z.enum(['text', 'html', 'number', 'date', 'url']),
    'What the value is read as: text, html, number, date or url.',
  ),
  format: key(text, 'The layout of a date, for one that is not understood without it.'),
  replace: key(replaceTable, 'Rows of [regular expression, text], applied to this value in order.'),
  each: key(rule, 'A rule whose every match becomes one record, cut by "fields".'),
  fields: key(namedRules, 'Named rules that make a nested record, or with "each" a list of records.'),
}

const ruleObject: z.ZodType<RuleObject> = z
  .strictObject(ruleKeys)
  .superRefine(refusing(ruleFault))
  .meta({ id: 'ruleObject' })

const nextObject = z
  .strictObject({
    ...ruleKeys,
    param: key(
      written('word'),
      "A query parameter of this page's address. It is set to the rule's value, a cursor; with no rule it counts up.",
      ['page', 'cursor', 'offset'],
    ),
    by: key(z.int().min(1), 'How much "param" grows from page to page, for an offset that starts at 0.'),
  })
  .superRefine(refusing(nextFault))
const next = z.union([selector, nextObject, z.array(z.union([selector, ruleObject])).min(1)]).meta({ id: 'next' })

const coreField = (what: string) =>
  key(z.union([rule, z.literal(false)]), `${what} Found automatically where there is no rule; false turns that off.`)

const fieldRules = {
  title: coreField("The item's headline."),
  link: coreField("The item's address."),
  published: coreField('When the item was published.'),
  author: coreField('Who wrote the item.'),
  summary: coreField('A short description of the item, as plain text.'),
  content: coreField('The body of the item, kept as sanitised HTML.'),
  image: coreField("The address of the item's main picture."),
  categories: coreField("The item's sections or tags."),
  id: key(
    z.union([rule, z.literal(false)]),
    'A value that the site keeps for this item alone, by which the item is recognised when its address changes.',
  ),
  fields: key(namedRules, 'Any other values, each under a name of your choice with its rule.'),
}

const pages = key(
  z.int().min(1),
  `How many pages "next" reads in all, counting the first. ${DEFAULTS.pages} by default.`,
)

const stepObject = z
  .strictObject({
    mask: key(
      mask,
      "A regular expression over the page's source, with the address to follow in its first parentheses.",
    ),
    links: key(regex, "Follows the page's links whose absolute address matches this regular expression."),
    css: key(selector, 'Follows each link that this selector matches, or the main link inside each matching element.'),
    feed: key(z.literal(true), 'Follows the entries of an RSS, Atom or JSON feed, or the addresses of a sitemap.'),
    json: key(jsonPath, 'Follows the addresses that this JSONPath takes, or the link of each record that it takes.'),
    entry: key(
      z.strictObject(fieldRules),
      'Rules read from the listing entry around each link, for values that the target lacks.',
    ),
    next: key(next, 'A rule for the link to the next page of the listing. The step is applied to those pages too.'),
    pages,
  })
  .superRefine(refusing(stepFault))

const structure = z
  .strictObject({
    begin: key(
      oneOrMore(regex),
      'A regular expression that the informative part of the page starts after. A list is a chain of landmarks.',
    ),
    end: key(
      oneOrMore(regex),
      'A regular expression that the informative part of the page stops before. A list is a chain of landmarks.',
    ),
    items: key(rule, 'A rule that splits the page into messages, one item each. Without it the page is one item.'),
    feed: key(z.literal(true), 'Takes an RSS, Atom or JSON feed as it is: one item an entry, with no further request.'),
    ...fieldRules,
    replace: key(replaceTable, 'Rows of [regular expression, text], applied to every value in order.'),
    next: key(next, 'A rule for the link to the next page of a thread or a split article.'),
    pages,
  })
  .superRefine(refusing(structureFault))
  .meta({ id: 'structure' })

const scriptStep = z
  .strictObject({
    element: key(selector, 'A CSS selector of the element to act on. For "extract", of the messages.'),
    do: z.enum(ACTIONS).describe('What to do: click, type, select, scroll, wait or extract.'),
    text: key(anyText, 'What to type, in place of what the field holds. ${NAME} stands for a secret.'),
    enter: key(z.boolean(), 'Presses Enter after typing.'),
    option: key(text, 'The label or the value of the option to select.'),
    time: key(duration.superRefine(refusing(waitFault)), 'How long to wait, such as 2s.', ['500ms', '2s']),
    repeat: key(
      z.union([z.boolean(), z.int().min(1).max(LIMITS.repeats)]),
      `Repeats the step until nothing new appears, at most so many times. true is ${DEFAULTS.repeats}.`,
    ),
    optional: key(z.boolean(), 'Goes on if the element is not there, as with a consent button that shows only once.'),
    structure: key(structure, 'How to cut items from the page as it stands at this step.'),
  })
  .superRefine(refusing(scriptStepFault))
  .meta({ id: 'scriptStep' })

const script = z.array(scriptStep).min(1)

const login = z.strictObject({
  url: key(written('word', startFault), 'The page that the script begins on. Otherwise the one that showed no login.'),
  script: key(script.superRefine(refusing(loginScriptFault)), 'The steps that log in. They run at most once a scan.'),
  loggedIn: z.lazy(() => rule).describe('A rule that matches only when logged in, such as the link to log out.'),
})

const configurator = z.strictObject({
  name: key(text, 'What to call this configurator in traces and problems.'),
  script: key(script, 'Steps that a browser carries out on the start page. The path goes on from what they leave.'),
  path: z
    .tuple([oneOrMore(written('word', startFault))], z.union([mask, stepObject]))
    .describe(
      "A start address (or a list of them), then the steps that lead from it. The last step's pages are the targets.",
    ),
  structure: key(
    structure,
    'How to cut items from the targets. Without it, each target is one item with automatic fields.',
  ),
})

const request = z.strictObject({
  headers: key(
    z.record(
      written('word', headerNameFault),
      anyText.superRefine(refusing(headerValueFault)).register(syntaxes, { syntax: 'text' }),
    ),
    "Headers to send, to the start address's origin only. ${NAME} stands for a secret.",
  ),
  proxy: key(
    z.union([written('word', proxyFault), z.literal(false), z.null()]),
    'The address of an HTTP or SOCKS5 proxy, or false to go direct. Otherwise the usual proxy variables apply.',
  ),
  browser: key(z.boolean(), 'Reads pages in a browser, after their scripts have run. That costs some 50 times more.'),
  delay: key(
    duration.superRefine(refusing(delayFault)),
    'The least gap between requests to the site, such as 2s. A bare number is milliseconds.',
    ['500ms', '2s'],
  ),
  timeout: key(
    duration.superRefine(refusing(timeoutFault)),
    'How long one request may take, such as 10s. A bare number is milliseconds.',
    ['10s', '30s'],
  ),
  userAgent: key(written('text', headerValueFault), "The User-Agent header, in place of Feedwright's own."),
  robots: key(z.boolean(), "false opts out of the site's robots.txt."),
})

const filterTerms = z.array(
  z.union([
    text,
    z.strictObject({ regex: regex.describe('A regular expression, sought in the title and the text.') }),
    z.strictObject({ author: written('text').describe('A name, sought as whole words in the item’s author.') }),
  ]),
)

const filter = z.strictObject({
  include: key(
    filterTerms,
    'Keeps only items that have one of these whole words, { regex } patterns or { author } names.',
  ),
  exclude: key(
    filterTerms,
    'Leaves out items that have one of these whole words, { regex } patterns or { author } names.',
  ),
})

export const sourceSchema = z
  .strictObject({
    title: key(label, 'The name of the source, and the title of its feed.'),
    tags: key(z.array(label), 'Labels that group sources. Each tag has a feed of its own.'),
    language: key(
      written('word', languageFault).overwrite((language) => languageTag(language) ?? language),
      "The site's language as a code, such as en or pt-BR. Otherwise each page's own is used.",
    ),
    timezone: key(
      written('word', timezoneFault),
      'The zone of dates that carry none, such as Europe/London. UTC by default.',
      ['UTC', 'Europe/London', 'America/New_York'],
    ),
    dateOrder: key(
      z.enum(['dmy', 'mdy', 'ymd']),
      "The order of day, month and year in dates such as 01/02/03. Otherwise it comes from the language or the site's other dates.",
    ),
    encoding: key(
      written('word', encodingFault),
      'The encoding of the pages, only for a site that declares none or a wrong one.',
      ['utf-8', 'windows-1252', 'windows-1251', 'shift_jis', 'gbk'],
    ),
    every: key(
      written('word', everyFault),
      'How often to scan: a duration of a minute or more, or a cron line. By default it follows how often the site publishes.',
      ['15m', '1h', '1d', '0 7 * * *'],
    ),
    request: key(request, 'How pages are requested: headers, proxy, pacing and robots.txt.'),
    login: key(login, 'How to tell that the source is logged in, and how to log in.'),
    ignoreParams: key(
      z.array(written('word')),
      'Query parameters that do not tell pages apart, on top of the known tracking and session ones.',
    ),
    filter: key(filter, 'Which items reach the feed, by words in their title and text, or by author.'),
    configurators: z
      .array(configurator)
      .min(1)
      .describe('One or more ways into the site, each a path and a structure. Their items merge into one feed.'),
  })
  .meta({ title: 'Feedwright source file' }) satisfies z.ZodType<Source>

export const sourceJsonSchema = () => z.toJSONSchema(sourceSchema, { target: 'draft-7' })
