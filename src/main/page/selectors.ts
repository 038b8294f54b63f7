import { type Element, type PageNode, parentElement, type Tree } from './nodes'
import { HEADINGS, tagSet } from './tags'

/** Letters, hyphens and underscores alone, so it is neither numbered nor in need of an escape. */
const WORDY = /^_?\p{L}[\p{L}_-]{1,39}$/u
const GENERATED = /^(?:css|sc|jsx|svelte|astro)-|[b-df-hj-np-tv-xz]{6}|[A-Z]{2}[a-z]|[a-z][A-Z][a-z]?(?![a-z])/
const STATE = /^(?:is|has|js|no|not|tag|category)-|(?:^|[-_])(?:active|current|selected|first|last|odd|even|open)$|lazy/
const LOOKS = new RegExp(
  '^(?:(?:[mp][trblxyse]?|[whdu]|col|text|font|bg|border|flex|grid|items|justify|align|self|gap|float|pull|overflow|' +
    'rounded|shadow|leading|tracking|object|max|min|inline|position|transition|cursor|aspect|whitespace|fa)-.*|' +
    'flex|grid|block|inline|hidden|relative|absolute|fixed|sticky|clearfix|clear|cf|row|col|container|wrap|wrapper|' +
    'inner|group|left|right|center|bold|border|rounded|shadow|underline|uppercase|truncate|transition)$',
)
const PLAIN_TAG = /^[a-z][a-z\d-]{0,39}$/
const RECORDS = tagSet('li article tr')
const LANDMARKS = tagSet('article main nav header footer aside figure')
const META_KEYS = ['property', 'name', 'itemprop', 'http-equiv']
/** How many levels above an element its record may be. */
const RECORD_REACH = 5

/** Whether a class or an id says what a thing is, and so is likely to outlive the site's next build. */
export const isStableName = (name: string): boolean =>
  WORDY.test(name) && !GENERATED.test(name) && !STATE.test(name) && !LOOKS.test(name)

interface Step {
  /** Such as `li.teaser`, `#news` or `h2`. */
  selector: string
  isNamed: boolean
  /** A neighbour looks the same. */
  repeats: boolean
}

/** Gives short selectors, each reaching an element and its like: its record or region, its heading, then itself. */
export function selectorsOf({ elements }: Tree): (element: Element) => string {
  const classesOf = remembered(elements, ({ attribs }) => new Set(attribs.class?.split(/\s+/).filter(isStableName)))

  const stepOf = remembered(elements, (element): Step => {
    const tag = PLAIN_TAG.test(element.name) ? element.name : ''
    const twins = [neighbour(element, 'prev'), neighbour(element, 'next')].filter((each) => each?.name === element.name)
    const classes = [...classesOf(element)]
    const shared = classes.find((name) => twins.some((twin) => twin && classesOf(twin).has(name)))
    if (shared) return { selector: `${tag}.${shared}`, isNamed: true, repeats: true }
    // The id of a heading, a link or a record is its own, and would not reach its like.
    const { id = '' } = element.attribs
    const isRegion = /^(?:div|section|main|nav|aside|header|footer|ul|ol|table|td|form)$/.test(tag)
    if (isRegion && isStableName(id)) return { selector: `#${id}`, isNamed: true, repeats: false }
    if (classes[0]) return { selector: `${tag}.${classes[0]}`, isNamed: true, repeats: false }
    return { selector: tag, isNamed: false, repeats: twins.length > 0 }
  })

  /** The nearest element, from this one up, that can be named. */
  const regionOf: (element: Element) => Element | null = remembered(elements, (element) => {
    const parent = parentElement(element)
    if (element.name === 'body' || !parent) return null
    return stepOf(element).isNamed || LANDMARKS.has(element.name) ? element : regionOf(parent)
  })

  return (element) => {
    if (element.name === 'meta') return metaSelector(element)
    const near: Element[] = []
    for (let at = parentElement(element); at && near.length < RECORD_REACH; at = parentElement(at)) near.push(at)
    const record = near.find((each) => stepOf(each).isNamed && (stepOf(each).repeats || RECORDS.has(each.name)))
    const anchor = record ?? (near[0] && regionOf(near[0]))
    const between = near.filter(({ id }) => id > (anchor?.id ?? -1))
    const middle = between.find(({ name }) => HEADINGS.has(name)) ?? between.find((each) => stepOf(each).isNamed)
    const own = stepOf(element).selector
    if (own.startsWith('#')) return element.name + own
    const steps = [anchor, middle ?? between.find(({ name }) => RECORDS.has(name)) ?? (anchor ? null : near[0])]
    return [...steps.flatMap((each) => (each && stepOf(each).selector) || []), own].join(' ')
  }
}

function remembered<T>(elements: Element[], compute: (element: Element) => T): (element: Element) => T {
  const known = new Array<T | undefined>(elements.length)
  return (element) => {
    const cached = known[element.id]
    if (cached !== undefined) return cached
    const value = compute(element)
    known[element.id] = value
    return value
  }
}

function neighbour(element: Element, side: 'prev' | 'next'): Element | null {
  let node: PageNode | null = element[side]
  while (node && node.type !== 'tag') node = node[side]
  return node
}

function metaSelector({ attribs }: Element): string {
  const key = META_KEYS.find((name) => attribs[name] && !/\p{Cc}/u.test(attribs[name]))
  if (key) return `meta[${key}="${attribs[key]?.replace(/["\\]/g, '\\$&')}"]`
  return 'charset' in attribs ? 'meta[charset]' : 'meta'
}
