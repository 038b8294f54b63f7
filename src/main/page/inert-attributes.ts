import { assetAddress, rewriteCss } from './assets'
import { candidatesOf, imageAddress, isLazy, lazySrcset } from './images'
import { closest, type Element } from './nodes'
import type { Page } from './page'
import { tagSet } from './tags'

type Attributes = Record<string, string | null | undefined>

const PLAIN_NAME = /^(?!on|data-fw)[a-z_][\w:.-]*$/
/** They load, send, navigate or take the focus. Those that a preview needs are put back with safe values. */
const ACTIVE = tagSet(`action attributionsrc autofocus autoplay background browsingtopics crossorigin data download
  dynsrc form formaction formtarget href imagesrcset integrity is longdesc lowsrc manifest name nonce ping poster
  referrerpolicy src srcdoc srcset target usemap xlink:href xml:base accesskey`)
const HOLDS_CSS = tagSet('style fill stroke filter mask clip-path cursor marker-start marker-mid marker-end')
const CONTROLS = tagSet('button fieldset input output select textarea')
const SVG_LOADERS = tagSet('image feimage use')
/** No element has this id, so a click neither leaves the page nor scrolls it. */
const INERT_HREF = '#fw-inert'

export function isStylesheet({ attribs }: Element): boolean {
  const rel = attribs.rel?.toLowerCase().split(/\s+/) ?? []
  // A preloaded style with a handler is a sheet that the page's script would have switched on.
  const isDeferred = rel.includes('preload') && attribs.as === 'style' && 'onload' in attribs
  return isDeferred || (rel.includes('stylesheet') && !rel.includes('alternate'))
}

/** An element's attributes as a preview may have them, unescaped. */
export function inertAttributes(page: Page, element: Element, assetPrefix: string): [string, string][] {
  const kept: Attributes = { 'data-fw': String(element.id) }
  for (const [name, value] of Object.entries(element.attribs)) {
    if (!PLAIN_NAME.test(name) || ACTIVE.has(name)) continue
    kept[name] = HOLDS_CSS.has(name) ? rewriteCss(value, page.baseUrl, assetPrefix) : value
  }
  Object.assign(kept, replacements(page, element, kept.style ?? '', assetPrefix))
  return Object.entries(kept).filter((entry): entry is [string, string] => typeof entry[1] === 'string')
}

function replacements(page: Page, element: Element, style: string, assetPrefix: string): Attributes {
  const { name, attribs } = element
  const href = attribs.href ?? attribs['xlink:href']
  const asset = (address: string | undefined) => assetAddress(address ?? '', page.baseUrl, assetPrefix)
  const assetSet = (srcset = '') =>
    candidatesOf(srcset)
      .flatMap(({ href, size }) => {
        const address = asset(href)
        return address ? `${address} ${size}`.trim() : []
      })
      .join(', ') || null

  if (name === 'a' || name === 'area') {
    return href === undefined ? {} : { href: INERT_HREF, 'data-fw-href': page.webAddress(href), rel: null }
  }
  if (name === 'link') return { rel: 'stylesheet', href: asset(href), ...('onload' in attribs && { media: null }) }
  if (name === 'source') return { srcset: assetSet(lazySrcset(element) ?? attribs.srcset) }
  if (name === 'video') return { poster: asset(attribs.poster) }
  // A form's controls and pictures shadow its DOM properties by their ids, which would mislead the workbench.
  if (CONTROLS.has(name)) return { form: '', src: asset(attribs.src) }
  if (name === 'img') {
    const waitsForScript = isLazy(element)
    return {
      src: asset(imageAddress(page, element) ?? attribs.src),
      srcset: assetSet(waitsForScript ? lazySrcset(element) : attribs.srcset),
      ...(waitsForScript && { style: `${style};opacity:1;visibility:visible` }),
      ...('id' in attribs && closest(element, ({ name }) => name === 'form') && { id: null }),
    }
  }
  if (href?.startsWith('#')) return { href }
  return SVG_LOADERS.has(name) ? { href: asset(href) } : { background: asset(attribs.background) }
}
