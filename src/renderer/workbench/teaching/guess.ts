import type { ValueType } from '../../../shared/source/types'
import type { Pointed } from '../../../shared/teaching'

const LONGEST_DATUM = 60
const SHORTEST_PROSE = 120
const LEAST_LINKS = 3
const PRICE_WORD = /price|cost|amount/i
const CURRENCY = /\p{Sc}|\b(?:USD|EUR|GBP|CHF|JPY|CAD|AUD|SEK|NOK|DKK|PLN|CZK|kr)\b|zł|Kč|руб|грн|元|円/u
const NEXT_WORDS = /^(?:(?:next|older|more)(?: \p{L}+)?|weiter|suivante?|siguiente|далее|下一页|次へ)?\s*[›»>→]*$/iu
const STRUCK_OUT = /(?:^|[ >])(?:s|del|strike)(?![\w-])/
const BYLINE_WORD = /author|byline|user-?name/i

const lastPart = (selector: string) => selector.split(/[ >]+(?![^[]*\])/).at(-1) ?? ''

export const isProse = ({ text }: Pointed): boolean => text.length >= SHORTEST_PROSE

function isPrice({ number, text, selector }: Pointed, name = ''): boolean {
  if (number === null || text.length > LONGEST_DATUM) return false
  const isBareAmount = !/\p{L}/u.test(text) && PRICE_WORD.test(lastPart(selector))
  return isBareAmount || CURRENCY.test(text) || PRICE_WORD.test(name)
}

const isDate = ({ date, text }: Pointed) => date !== null && text.length <= LONGEST_DATUM

/** The last word of the element's own class or id, which is how its site names it. */
export function siteName({ selector }: Pointed): string | undefined {
  const own = /.*[.#]([\w-]+)/.exec(lastPart(selector))?.[1]
  return own
    ?.match(/[A-Z]?[a-z]{3,}/g)
    ?.at(-1)
    ?.toLowerCase()
}

/** The label on the page as one word: “Net weight” gives `netWeight`. */
export const captionName = ({ caption }: Pointed): string | undefined =>
  caption?.name.toLowerCase().replace(/[ .-]+(.?)/gu, (_, first: string) => first.toUpperCase())

/** The field that Enter assigns a value to until another is named. */
export function likelyName(pointed: Pointed): string {
  const own = lastPart(pointed.selector)
  if (isPrice(pointed)) return STRUCK_OUT.test(pointed.selector) ? 'oldPrice' : 'price'
  if (pointed.image && !pointed.text) return 'image'
  if (/\bh1\b/.test(pointed.selector)) return 'title'
  if (isDate(pointed)) return 'published'
  if (isProse(pointed)) return 'content'
  if (BYLINE_WORD.test(pointed.selector)) return 'author'
  return captionName(pointed) ?? siteName(pointed) ?? (/^h[2-4]\b/.test(own) ? 'title' : 'value')
}

export function likelyType(pointed: Pointed, name: string): ValueType {
  if (isPrice(pointed, name)) return 'number'
  if (isDate(pointed)) return 'date'
  return !pointed.text && (pointed.image ?? pointed.link) ? 'url' : 'text'
}

/** What a link most likely is, if not a value. */
export function likelyLink(pointed: Pointed): 'next' | 'links' | null {
  const { text, selector, attributes, likeCount } = pointed
  const saysNext = /\bnext\b/i.test(
    [lastPart(selector), attributes.find(({ name }) => name === 'rel')?.value].join(' '),
  )
  if (saysNext || (text !== '' && NEXT_WORDS.test(text))) return 'next'
  return likeCount >= LEAST_LINKS ? 'links' : null
}
