import { addressKey, looksPermanent } from '../../extract/address'

const YEAR = /^(?:19|20)\d\d$/
const DATED = /(?:^|[/_-])(?:19|20)\d\d(?:[/_-](?:0?[1-9]|1[0-2])[/_-]|(?:0[1-9]|1[0-2])[0-3]\d(?!\d)|\/.*\p{L})/u
const PAGE_NUMBER =
  /(?:[/?&;_-](?:pages?|paged|pg|pagina|seite|strona|sayfa|start|limitstart|offset|skip|pagen_\d+)[/=_-]?|\/(?:index|default|list)[_-]?)\d{1,4}(?:\.\w+)?(?:$|[/&])/i
/** The folders under which publishing systems put their indexes of articles. */
const INDEX_FOLDER = /[/?&](?:tags?|tagged|labels?|authors?|categor(?:y|ies)|cat)[/=][^/]*$/i
const DOCUMENT = /\.(?:pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|epub)$/i

function partsOf(url: string): { host: string; segments: string[]; params: string[] } {
  const [place = '', query = ''] = addressKey(url).split('?')
  const [host = '', ...segments] = place.replace(/\/index\.\w+$/, '').split('/')
  return { host, segments, params: query.match(/[^&]+/g) ?? [] }
}

const pathOf = (url: string) => addressKey(url).replace(/^[^/?]*|\/index\.\w+$/g, '')

/** Equal for the spellings of one page's address, with or without `index.html`. */
export const pageKey = (url: string): string => addressKey(url).replace(/\/index\.\w+$/, '')
export const depthOf = (url: string): number => partsOf(url).segments.length
export const isDocument = (url: string): boolean => DOCUMENT.test(new URL(url).pathname)
export const isNumberedPage = (url: string): boolean => PAGE_NUMBER.test(pathOf(url))
export const slugWordCount = (url: string): number =>
  partsOf(url)
    .segments.at(-1)
    ?.split(/[-_+ ]+/).length ?? 0

/** A site's front page, or that of one of its languages. */
export const isHome = (url: string): boolean => /^(?:\/[a-z]{2}(?:[-_][a-z]{2})?)?(?:\/home)?$/i.test(pathOf(url))

/** A year's, a month's or a day's page. */
export const isCalendarPage = (url: string): boolean =>
  /[/=](?:19|20)\d\d(?:[/_-]?(?:0[1-9]|1[0-2])(?:\/\d\d)?|\/[1-9])?(?:_\d\d_archive)?(?:\.\w+)?$/.test(pathOf(url))

export const isDayPage = (url: string): boolean => /\/(?:19|20)\d\d\/\d\d\/\d\d(?:\.\w+)?$/.test(pathOf(url))

/** A numbered page's address without its number, where the first page of its listing usually is. */
export function withoutPageNumber(address: string): string {
  const url = new URL(address)
  for (const [name, value] of [...url.searchParams]) {
    if (PAGE_NUMBER.test(`?${name}=${value}`)) url.searchParams.delete(name)
  }
  url.pathname = url.pathname.replace(/\/index\.\w+$/, '/').replace(PAGE_NUMBER, '/')
  return url.href
}

export const isIndexPage = (url: string): boolean =>
  isNumberedPage(url) || isCalendarPage(url) || INDEX_FOLDER.test(pathOf(url))

export const isDatedAddress = (url: string): boolean => DATED.test(pathOf(url)) && !isCalendarPage(url)

export interface Form {
  /** Equal for the addresses of one kind of page. */
  key: string
  /** What sets them apart from the site's other pages: a date or a number, their folder, or nothing. */
  mark: 'number' | 'folder' | 'none'
}

export function formOf(url: string): Form {
  const { host, segments, params } = partsOf(url)
  const name = segments.at(-1) ?? ''
  const folders = segments.slice(0, -1).map((each) => (YEAR.test(each) ? 'y' : /^\d/.test(each) ? '0' : 'a'))
  const last = /^\d+(?:\.\w+)?$/.test(name) ? '0' : /^\d{4}-\d\d-\d\d|\d{5}/.test(name) ? 'n' : 'a'
  const ending = isDocument(url) ? 'document' : ''
  const names = params.map((pair) => pair.replace(/=.*/, ''))
  const isNumbered = folders.some((each) => each !== 'a')
  // Beside a date or a long number, a folder is a section, and the next story may be in another.
  if (isNumbered || last === 'n') {
    const name = isNumbered && last === 'n' ? 'a' : last
    return { key: [host, folders.join('').replace(/^a+/, ''), name, names, ending].join(' '), mark: 'number' }
  }
  const hasNumber = last === '0' || (names.length > 0 && params.some((pair) => /=\d+$/.test(pair)))
  const folder = folders.length > 0 || names.length > 0 ? segments[0] : ''
  return {
    key: [host, folder, folders.length, last, names, ending].join(' '),
    mark: hasNumber ? 'number' : folder ? 'folder' : 'none',
  }
}

/** The folders above an address, the nearest first. */
export function foldersAbove(url: string): string[] {
  const { origin, pathname, search } = new URL(url)
  const segments = pathname.replace(/\/index\.\w+$/, '').match(/[^/]+/g) ?? []
  const count = segments.length + (search ? 1 : 0)
  return Array.from({ length: count }, (_, at) => `${[origin, ...segments.slice(0, count - 1 - at)].join('/')}/`)
}

/** Such as a post of a thread: `/threads/tides.71/post-5`, or `topic.php?p=5` on `topic.php?t=71`. */
export function isPartOf(url: string, pageUrl: string): boolean {
  const [place, whole] = [url, pageUrl].map((each) => pageKey(each).replace(/\?.*/s, ''))
  if (isHome(pageUrl.replace(/\?.*/s, '')) || isIndexPage(pageUrl)) return false
  return place === whole ? pageKey(pageUrl).includes('?') : looksPermanent(pageUrl) && !!place?.startsWith(`${whole}/`)
}
