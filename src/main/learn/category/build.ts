import { type Element, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { oneLine } from '../../page/text'
import { tagPathsOf } from '../site/outline'

const MOST_LABELS = 200
const LONGEST_LABEL = 40
const LAYOUT_ATTRIBUTES = ['width', 'align', 'valign', 'bgcolor', 'cellpadding', 'border', 'size', 'color', 'colspan']
/** What a whole site's pages share counts as this many features, so that two bare pages are still alike. */
const FRAME_WEIGHT = 3
const LEAST_OWN_LIKENESS = 0.5
/** With the frame counted in full, more is asked. */
const LEAST_WHOLE_LIKENESS = 0.75
/** A page this like the example is of its kind, and no contrast. */
const TWIN_LIKENESS = 0.93
const OWN_TWIN_LIKENESS = 0.8

/** Where there are no classes, a template shows in its labels, controls and presentational attributes. */
function labelsOf(element: Element): string[] {
  const { name, attribs, children } = element
  const above = parentElement(element)?.name
  const layout = name === 'img' ? [] : LAYOUT_ATTRIBUTES.filter((each) => attribs[each])
  const texts = children.flatMap((node) => (node.type === 'text' && node.data.length < 200 ? oneLine(node.data) : []))
  return [
    ...texts.filter((text) => text.length <= LONGEST_LABEL && (name === 'button' || /\p{L} ?[:：]$/u.test(text))),
    ...(layout.length > 0 ? [`${above}>${name} ${layout.map((each) => `${each}=${attribs[each]}`)}`] : []),
    ...(name === 'input' || name === 'select' ? [`${name} ${attribs.name?.replace(/\d+/g, '0')}`] : []),
    ...(attribs.itemprop ? [`itemprop ${attribs.itemprop}`] : []),
  ].filter(Boolean)
}

/** The features that a page has from its template. */
export function buildOf(page: Page): string[] {
  return [...tagPathsOf(page), ...[...new Set(page.tree.elements.flatMap(labelsOf))].slice(0, MOST_LABELS)]
}

function overlap(own: Set<string>, other: string[], extra = 0): number {
  const shared = other.filter((feature) => own.has(feature)).length
  return (2 * (shared + extra)) / (own.size + other.length + 2 * extra || 1)
}

type Built = { build: string[] }

/**
 * Tells whether a page is built like an example. Menus, breadcrumbs and cards make all of a site's pages look alike, so
 * what the example shares with pages of other kinds, such as the front page and a listing, is left out.
 */
export function builtLike({ build: example }: Built, contrasts: (Built | undefined)[]): (build: string[]) => boolean {
  const [whole, frame] = [new Set(example), new Set<string>()]
  const isOwn = (feature: string) => !frame.has(feature)
  const ownLikeness = (build: string[]) => overlap(new Set(example.filter(isOwn)), build.filter(isOwn), FRAME_WEIGHT)
  for (const contrast of contrasts) {
    if (!contrast || ownLikeness(contrast.build) >= (frame.size > 0 ? OWN_TWIN_LIKENESS : TWIN_LIKENESS)) continue
    for (const feature of contrast.build) if (whole.has(feature)) frame.add(feature)
  }
  return (build) => ownLikeness(build) >= (frame.size > 0 ? LEAST_OWN_LIKENESS : LEAST_WHOLE_LIKENESS)
}
