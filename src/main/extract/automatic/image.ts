import { imageAddress, isPixel } from '../../page/images'
import type { Element } from '../../page/nodes'
import { type Box, closestBox } from './outline'
import { PICTURE_FILE } from './prose'
import type { Surroundings } from './surroundings'
import type { Survey } from './survey'

const EMBLEM =
  /(?<![a-z])(?:logos?|favicon|icons?|avatar|gravatar|emoji|smil(?:ey|ies)|badges?|placeholder|spacer|blank)(?![a-z])/i
const DEFAULT_FILE = /(?:logo|default|fallback)[^/]{0,20}$/i
const SMALLEST_PIXELS = 150
const FARTHEST = 1500

const isEmblem = (address: string) => {
  const path = URL.parse(address)?.pathname ?? ''
  // A long file name tells a story, and that may be about a logo.
  const isStory = (path.split('/').at(-1) ?? '').split(/[-_]/).filter((word) => /^[a-z]{3,}$/i.test(word)).length > 3
  return !isStory && (EMBLEM.test(path) || DEFAULT_FILE.test(path))
}

/** The address of an `<img>` that may illustrate a story. */
function illustrationIn({ page }: Survey, element: Element): string | null {
  const { width, height, class: names = '' } = element.attribs
  const isSmall = [width, height].some((size) => Number(size) < SMALLEST_PIXELS && Number(size) > 1)
  const address =
    element.name === 'img' && !isSmall && !isPixel(element) && !EMBLEM.test(names) && imageAddress(page, element)
  return address && !isEmblem(address) ? address : null
}

/** The picture that the page states for sharing, unless that is the site's emblem; else the first by the headline. */
export function findImage(survey: Survey, surroundings: () => Surroundings): string | undefined {
  const { page, metadata } = survey
  const logos = metadata.site('logo', 'url').map(({ text }) => page.webAddress(text))
  const stated = [
    ...metadata.meta('og:image', 'twitter:image', 'twitter:image:src'),
    ...metadata.article('image', 'url'),
  ]
    .flatMap(({ text }) => page.webAddress(text) ?? [])
    .find((address) => !logos.includes(address) && !isEmblem(address))
  if (stated) return stated

  const around = surroundings()
  const article = closestBox(around.headline ?? null, ({ element }) => element.name === 'article')
  const isNear = (box: Box) => {
    const distance = around.distanceTo(box)
    return distance >= 0 ? distance <= FARTHEST : !!article && box.element.id > article.element.id
  }
  const isOthers = (box: Box) =>
    (box.link && !PICTURE_FILE.test(box.link.attribs.href ?? '') && survey.destinationOf(box.link) !== 'here') ||
    closestBox(box, (each) => ['foreign', 'trim'].includes(around.roleOf(each) ?? ''))
  for (const box of survey.boxes) {
    const address = box.pictures > 0 && isNear(box) && illustrationIn(survey, box.element)
    if (address && !isOthers(box)) return address
  }
  return undefined
}
