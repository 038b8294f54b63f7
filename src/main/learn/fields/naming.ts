import type { Element } from '../../page/nodes'
import { fold } from '../../page/text'

const STEM_CHARS = 6
/** What sites call the core fields and the commonest others, where that is not the field's own name. */
const OTHER_WORDS: Record<string, string[]> = {
  title: ['headline', 'name'],
  name: ['title'],
  phone: ['tel', 'telephone'],
  brand: ['manufacturer', 'maker', 'vendor'],
  manufacturer: ['brand', 'maker', 'mfr', 'mfg'],
  company: ['employer', 'organization'],
  color: ['colour'],
  colour: ['color'],
  website: ['web', 'url', 'homepage'],
  published: ['date', 'time', 'posted'],
  author: ['byline', 'creator'],
  summary: ['description'],
  content: ['body', 'text'],
  categories: ['tag'],
}

/** The words of a name such as `productPrice` or `isbn_13`. */
export const wordsOf = (name: string): string[] =>
  fold(name.replace(/(\p{Ll})(\p{Lu})|(\p{L})(\d)/gu, '$1$3 $2$4'))
    .split(' ')
    .filter(Boolean)

/** What an element's attributes call it. */
export const callingOf = ({ attribs }: Element): string =>
  Object.entries(attribs)
    .flatMap(([name, value]) => (/^(?:class|id|name|itemprop|property|rel|data-.*)$/.test(name) ? value : []))
    .filter((value) => value.length < 200)
    .join(' ')

/** From 0 to 1: how far a label, a class or a key says a field's name. */
export function echoOf(fieldName: string, text: string): number {
  const said = wordsOf(text)
  const says = (word: string) =>
    said.some((each) => (word.length < 4 ? each === word : each.includes(word.slice(0, STEM_CHARS))))
  const words = wordsOf(fieldName)
  const share = words.filter(says).length / Math.max(words.length, 1)
  const hasOtherWord = Object.hasOwn(OTHER_WORDS, fieldName) && OTHER_WORDS[fieldName]?.some(says)
  return Math.max(Math.sqrt(share), hasOtherWord ? 0.5 : 0)
}

export const isHeadline = (fieldName: string): boolean => /^(?:title|name|headline|model|product)$/i.test(fieldName)

const STATE = /special(?!i|t)|discount|reduced|on-?sale|[.-](?:un)?available|in-?stock/i

/** Whether a selector or a label tells of a state that the next page may not be in. */
export const namesState = (fieldName: string, text: string): boolean => STATE.test(text) && !STATE.test(fieldName)

const OTHER_PRICE = /\b(?:list|was|old|rrp|retail|reg|regular|original|compare|save)\b/

/** Whether a label is of a price that is not the one to pay, though the two are equal where nothing is taken off. */
export const namesOtherPrice = (fieldName: string, label: string): boolean =>
  fieldName === 'price' && OTHER_PRICE.test(fold(label))

/** A label that says more than the name, as "Total price" does, may be another field's. */
export const labelEchoOf = (fieldName: string, label: string): number =>
  echoOf(fieldName, label) * Math.min(1, wordsOf(fieldName).length / wordsOf(label).length) ** 0.8
