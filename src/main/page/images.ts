import type { Element } from './nodes'
import type { Page } from './page'

// Lazy loaders keep the real address in an attribute of their own and a placeholder in `src`.
const LAZY = /^data-(?:[\w-]+-)?(?:src|original|lazy|lazyload|echo|url)$/
const LAZY_SET = /^data-[\w-]*srcset$/
const CANDIDATE = /(\S+?),?(?:\s+([\d.]+)[wx])?\s*(?:,\s*|$)(?<=[wx]\s*,\s*|\s|$)/g

function largestOf(srcset: string): string | undefined {
  const candidates = [...srcset.trim().slice(0, 5000).matchAll(CANDIDATE)]
  return candidates.sort((a, b) => Number(b[2] ?? 1) - Number(a[2] ?? 1))[0]?.[1]
}

/** The absolute address of the picture that an `<img>` ends up showing. */
export function imageAddress(page: Page, { attribs, parent }: Element): string | null {
  const named = (pattern: RegExp) => Object.keys(attribs).flatMap((name) => (pattern.test(name) ? [attribs[name]] : []))
  const resolve = (href: string | undefined) => (href?.trim() ? page.webAddress(href) : null)
  const fromSet = (srcset: string | undefined) => resolve(srcset && largestOf(srcset))
  const sources = parent?.type === 'tag' && parent.name === 'picture' ? parent.children : []
  const sourceSets = sources.map((node) =>
    node.type === 'tag' ? (node.attribs['data-srcset'] ?? node.attribs.srcset) : '',
  )
  return (
    [...named(LAZY).map(resolve), ...named(LAZY_SET).map(fromSet), resolve(attribs.src)].find(Boolean) ??
    [attribs.srcset, ...sourceSets].map(fromSet).find(Boolean) ??
    null
  )
}

/** Counters and spacers. */
export const isPixel = ({ attribs }: Element): boolean =>
  [attribs.width, attribs.height].every((size) => size === '0' || size === '1') &&
  !Object.keys(attribs).some((name) => LAZY.test(name))
