import { extname } from 'node:path'
import { pathToFileURL } from 'node:url'
import { normalizeEncoding } from '@exodus/bytes/encoding.js'
import { LIMITS } from '../../shared/limits'
import type { PageBytes } from '../page/page'
import { isAddress, readLimited, wrongCall } from './files'

export interface PageOptions {
  url?: string
  encoding?: string
}

const MEDIA_TYPES: Record<string, string> = { '.txt': 'text/plain', '.xml': 'text/xml', '.json': 'application/json' }

export function checkPageOptions({ url, encoding }: PageOptions): void {
  if (url !== undefined && !(isAddress(url) && URL.canParse(url)))
    throw wrongCall(`--url ${url} is not a web address.`, 'Begin it with https://.')
  if (encoding !== undefined && !normalizeEncoding(encoding))
    throw wrongCall(`There is no encoding “${encoding}”.`, 'Give a label such as utf-8 or windows-1251.')
}

/** A PAGE argument: an address as it is, or a saved file's bytes. */
export function namedPage(page: string, { url }: PageOptions): string | PageBytes {
  if (isAddress(page)) {
    if (!URL.canParse(page)) throw wrongCall(`${page} is not a web address.`, 'Check its spelling.')
    return page
  }
  const body = readLimited(page, LIMITS.pageBytes, 'page')
  if (body.length === 0) throw wrongCall(`${page} is empty.`, 'Save the page again.')
  return {
    url: url ?? pathToFileURL(page).href,
    body,
    mediaType: MEDIA_TYPES[extname(page).toLowerCase()] ?? 'text/html',
    charset: null,
  }
}
