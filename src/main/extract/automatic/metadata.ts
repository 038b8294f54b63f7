import type { Element } from '../../page/nodes'
import type { Page } from '../../page/page'
import { decodeText } from '../../page/parse'
import { oneLine } from '../../page/text'
import { addressKey } from '../address'

type Json = Record<string, unknown>

/** Something that a page says of itself, and the meta element that says it, if one does. */
export interface Statement {
  text: string
  element?: Element
}

export interface Metadata {
  /** The meta elements with these names, in the order of the names. */
  meta(...names: string[]): Statement[]
  /** What the page's JSON-LD article has under a property; of an object, what is under `inner`. */
  article(property: string, inner?: string): Statement[]
  /** The same, of the JSON-LD that describes the whole site. */
  site(property: string, inner?: string): Statement[]
}

export const isObject = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
const isOfType = (node: Json, types: RegExp) =>
  [node['@type']].flat().some((type) => typeof type === 'string' && types.test(type))

function parsed(json: string): unknown {
  try {
    // Sites put raw line ends inside strings, and CDATA marks or a semicolon around the whole.
    return JSON.parse(
      json
        .replace(/(?:\/\/ ?|\/\* ?)?(?:<!\[CDATA\[|\]\]>)(?: ?\*\/)?/g, '')
        .trim()
        .replace(/;$/, '')
        .replace(/[\n\t]/g, ' '),
    )
  } catch {
    return []
  }
}

export function linkedData(page: Page, scripts: Element[]): Json[] {
  return scripts
    .flatMap(({ innerStart, innerEnd }) => parsed(page.source.slice(innerStart, innerEnd)))
    .flatMap((each) => (isObject(each) ? [each, each['@graph'], each.mainEntity].flat() : []))
    .filter(isObject)
}

/** The nodes that describe this page, the most telling first. Teasers of other stories may have nodes too. */
function ownNodes(page: Page, nodes: Json[]): Json[] {
  const articles = nodes.filter((node) => isOfType(node, /Article|Posting|Report|Review$|Recipe/i))
  const isHere = ({ url }: Json) => {
    const address = typeof url === 'string' && page.webAddress(url)
    return !!address && addressKey(address) === addressKey(page.url)
  }
  const first = articles.find(isHere) ?? articles[0]
  const same = articles.filter((node) => node !== first && node.headline === first?.headline)
  return [...(first ? [first] : []), ...same, ...nodes.filter((node) => isOfType(node, /Page$/))]
}

export function metadataOf(page: Page): Metadata {
  const metas = new Map<string, Statement[]>()
  const scripts: Element[] = []
  for (const element of page.tree.elements) {
    const { name, attribs } = element
    if (name === 'script' && /ld\+json/i.test(attribs.type ?? '')) scripts.push(element)
    if (name !== 'meta' || !attribs.content) continue
    for (const key of new Set([attribs.property, attribs.name, attribs.itemprop].map((each) => each?.toLowerCase()))) {
      if (key) (metas.get(key) ?? metas.set(key, []).get(key))?.push({ text: attribs.content, element })
    }
  }
  const nodes = linkedData(page, scripts)
  const byId = new Map(nodes.filter((node) => node['@id']).map((node) => [node['@id'], node]))
  const own = ownNodes(page, nodes)

  function stated(among: Json[], property: string, inner = 'name'): Statement[] {
    const unwrap = (value: unknown) => (isObject(value) ? (value[inner] ?? byId.get(value['@id'])?.[inner]) : value)
    for (const node of among) {
      const values = [node[property]].flat().flatMap(unwrap)
      const texts = values.map((value) => (typeof value === 'string' ? oneLine(decodeText(value)) : '')).filter(Boolean)
      if (texts.length > 0) return texts.map((text) => ({ text }))
    }
    return []
  }

  return {
    meta: (...names) =>
      names
        .flatMap((name) => metas.get(name) ?? [])
        .map(({ text, element }) => ({ text: oneLine(decodeText(text)), element }))
        .filter(({ text }) => text),
    article: (property, inner) => stated(own, property, inner),
    site: (property, inner) =>
      stated(
        nodes.filter((node) => isOfType(node, /^WebSite$|Organization$/)),
        property,
        inner,
      ),
  }
}
