import type { Page } from '../../page/page'
import { decodeText } from '../../page/parse'
import { oneLine } from '../../page/text'

type Json = Record<string, unknown>

/** What a page says of itself in meta elements and JSON-LD. */
export interface Metadata {
  /** The values of the meta elements with these names, in the order of the names. */
  meta(...names: string[]): string[]
  /** The texts under a property of the page's JSON-LD article; of an object, those under `inner`. */
  article(property: string, inner?: string): string[]
}

const isObject = (value: unknown): value is Json => typeof value === 'object' && value !== null && !Array.isArray(value)

function linkedData(page: Page): Json[] {
  const scripts = page.tree.elements.filter(
    ({ name, attribs }) => name === 'script' && /ld\+json/i.test(attribs.type ?? ''),
  )
  const documents = scripts.flatMap(({ innerStart, innerEnd }): unknown => {
    try {
      // Sites put raw line ends inside strings.
      return JSON.parse(page.source.slice(innerStart, innerEnd).replace(/[\n\t]/g, ' '))
    } catch {
      return []
    }
  })
  return documents
    .flatMap((each) => (isObject(each) ? [each, each['@graph'], each.mainEntity].flat() : []))
    .filter(isObject)
}

export function metadataOf(page: Page): Metadata {
  const metas = page.tree.elements.filter(({ name, attribs }) => name === 'meta' && attribs.content)
  const nodes = linkedData(page)
  const articles = nodes.filter((node) => /Article|Posting|Report/.test(String(node['@type'])))
  const article = articles[0] ?? nodes.find((node) => 'datePublished' in node && /Page/.test(String(node['@type'])))
  const tidy = (values: unknown[]) =>
    values.map((each) => (typeof each === 'string' ? oneLine(each) : '')).filter(Boolean)
  const dereferenced = (node: Json) => nodes.find((each) => node['@id'] && each['@id'] === node['@id'])

  return {
    meta: (...names) =>
      tidy(
        names.flatMap((wanted) =>
          metas
            .filter(({ attribs }) =>
              [attribs.property, attribs.name, attribs.itemprop].some((name) => name?.toLowerCase() === wanted),
            )
            .map(({ attribs }) => attribs.content),
        ),
      ),
    article: (property, inner = 'name') =>
      tidy(
        [article?.[property]]
          .flat()
          .map((each) => (isObject(each) ? (each[inner] ?? dereferenced(each)?.[inner]) : each)),
      ).map(decodeText),
  }
}
