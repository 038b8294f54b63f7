import type { CoreField } from '../../../shared/source/types'
import { closest } from '../../page/nodes'
import type { Page } from '../../page/page'
import { selectAll, selectOne } from '../../page/select'
import { type Span, spanOf, wholePage } from '../../page/span'
import { fold, lineOf } from '../../page/text'
import { contentOf, markupOfText, piecesOfMarkup } from '../content'
import type { CoreValues } from '../fields'
import { shareIn, wordsOf } from '../likeness'
import { dateOfText, dateValue, replaced, type ValueContext } from '../values'
import { bodyOf } from './body'
import { type Metadata, metadataOf } from './metadata'

/** A way to find each core field without a rule. Each runs only if it is needed. */
export type Automatic = { [Field in CoreField]?: () => CoreValues[Field] | null }

const SEPARATOR = /\s[|·•»–—-]\s|\s::\s|｜/

export function titleValue({ replace }: ValueContext, raw: string | undefined): CoreValues['title'] | null {
  const text = raw && replaced(raw, replace)
  return raw && text ? { text, raw } : null
}

function titleOf(page: Page, scope: Span, { meta, article }: Metadata): string | undefined {
  const titleElement = selectOne(page, 'title:not(svg title)', wholePage(page))
  const declared = [
    ...article('headline'),
    ...meta('og:title', 'twitter:title'),
    titleElement ? lineOf(page, spanOf(titleElement)) : '',
  ]
  const siteName = fold(meta('og:site_name')[0] ?? '')
  const headings = selectAll(page, 'h1, h2', scope).slice(0, 30)
  const candidates = headings
    .map((each) => ({ level: each.name, text: lineOf(page, spanOf(each)) }))
    .filter(({ text }) => fold(text) && fold(text) !== siteName)
  const [best] = declared.filter(Boolean)
  // A heading that the declared title repeats is the title without the site's name.
  const echoed = candidates.filter(
    ({ text }) => best && fold(best).includes(fold(text)) && text.length >= best.length / 4,
  )
  const longest = echoed.sort((a, b) => b.text.length - a.text.length)[0]?.text
  const withoutSite = best?.split(SEPARATOR).filter((part) => fold(part) !== siteName)
  const trimmed = withoutSite?.length === 1 ? withoutSite[0] : best
  const firstHeading = candidates.find(({ level }) => level === 'h1')?.text
  return (
    longest ??
    (best === declared.at(-1) && best !== declared[0] ? (firstHeading ?? trimmed) : (trimmed ?? firstHeading))
  )
}

function publishedOf(context: ValueContext, scope: Span, { meta, article }: Metadata) {
  const { page } = context
  const declared = [
    ...article('datePublished'),
    ...meta(
      'article:published_time',
      'datepublished',
      'dc.date.issued',
      'dcterms.issued',
      'pubdate',
      'dc.date',
      'date',
    ),
  ]
  for (const text of declared) {
    const date = dateOfText(text, context.dates)
    if (date) return date
  }
  // A page's furniture shows other dates: today's, and those of other stories.
  const isOwn = (element: Parameters<typeof closest>[0]) =>
    !closest(element, ({ name }) => ['aside', 'nav', 'li'].includes(name)) &&
    !/modified|updated/i.test(element?.attribs.itemprop ?? '')
  const times = selectAll(page, 'time', scope).filter(isOwn)
  const shown =
    selectOne(page, '[itemprop~=datePublished]', scope) ??
    times.find((time) => closest(time, ({ name }) => name === 'article' || name === 'main')) ??
    (times.length === 1 ? times[0] : undefined)
  return shown && dateValue({ ...context, replace: [] }, {}, spanOf(shown))
}

/** The fields of a page that is one item, from its metadata. Bounds narrow the body, and never hide the head. */
export function automaticArticle(context: ValueContext, scope: Span): Automatic {
  const { page, replace } = context
  let known: Metadata | undefined
  const metadata = () => {
    known ??= metadataOf(page)
    return known
  }
  const tidy = (texts: string[]) => [...new Set(texts.flatMap((text) => replaced(text, replace) ?? []))]
  const isMarkup = page.kind === 'html' || page.kind === 'xml'

  return {
    title: () => titleValue(context, titleOf(page, scope, metadata())),
    published: () => publishedOf(context, scope, metadata()),
    author() {
      const { meta, article } = metadata()
      const names = [article('author'), meta('author'), meta('article:author', 'dc.creator')]
      return names.map((list) => tidy(list.filter((name) => !/^https?:/.test(name))).join(', ')).find(Boolean)
    },
    summary() {
      const { meta, article } = metadata()
      const descriptions = tidy([...article('description'), ...meta('og:description', 'description')])
      const words = descriptions.length > 0 ? wordsOf(lineOf(page, scope).slice(0, 20_000)) : undefined
      // Many sites give every page their motto for a description.
      return descriptions.find((text) => words && shareIn(wordsOf(text), words) >= 0.5)
    },
    content() {
      const pieces = isMarkup
        ? bodyOf(page, scope)
        : piecesOfMarkup(page, markupOfText(page.source.slice(scope.start, scope.end)))[1]
      return contentOf(page, pieces, replace)
    },
    image() {
      const { meta, article } = metadata()
      return [...meta('og:image', 'twitter:image'), ...article('image', 'url')]
        .map((href) => page.webAddress(href))
        .find(Boolean)
    },
    categories() {
      const { meta, article } = metadata()
      const names = tidy([...article('articleSection'), ...meta('article:section', 'article:tag')])
      return names.length > 0 ? names : null
    },
  }
}
