import { withoutWww } from '../../../shared/address'
import type { Element } from '../../page/nodes'
import type { Page } from '../../page/page'
import { once } from '../../page/remember'
import { type Span, spanOf } from '../../page/span'
import { lineOf } from '../../page/text'
import { type Metadata, metadataOf } from './metadata'
import { type Box, outlineOf } from './outline'

/** Where a link leads: to this page, the site's front page, another of its pages, or away to a file or another site. */
export type Destination = 'here' | 'home' | 'site' | 'away'

const FILE = /\.(?:pdf|zip|gz|jpe?g|png|gif|webp|mp[34]|ogg|docx?|xlsx?|pptx?|od[tsp])$/i

const hostOf = ({ hostname }: URL) => withoutWww(hostname)
const pathOf = ({ pathname }: URL) => pathname.replace(/\/(?:index\.\w+)?$/, '')

/** What the finders of all fields read from one page. Each part is worked out when it is first needed. */
export class Survey {
  readonly #boxes = once(() => outlineOf(this.page, this.scope))
  readonly #metadata = once(() => metadataOf(this.page))
  readonly #address = once(() => URL.parse(this.page.url))

  constructor(
    readonly page: Page,
    readonly scope: Span,
  ) {}

  /** Only what is in the scope. */
  get boxes(): Box[] {
    return this.#boxes()
  }

  /** Of the whole page, whatever the scope. */
  get metadata(): Metadata {
    return this.#metadata()
  }

  get length(): number {
    return this.boxes[0]?.length ?? 0
  }

  /** The part of a box that is in the scope. */
  spanOf({ element }: Box): Span {
    const { start } = this.scope
    const end = Math.min(element.end, this.scope.end)
    return element.start < start ? { start, end } : { ...spanOf(element), end }
  }

  lineOf(box: Box): string {
    return lineOf(this.page, this.spanOf(box))
  }

  destinationOf(link: Element): Destination {
    const [here, url] = [this.#address(), URL.parse(link.attribs.href ?? '', this.page.baseUrl)]
    if (!here || !url || url.protocol === 'javascript:') return 'here'
    if (hostOf(url) !== hostOf(here) || FILE.test(url.pathname)) return 'away'
    if (pathOf(url) === pathOf(here) && url.search === here.search) return 'here'
    return pathOf(url) === '' && !url.search ? 'home' : 'site'
  }
}
