import { type Problem, ProblemError } from '../../shared/problem'
import type { PageBytes } from '../page/page'
import { mergeCookies } from '../web/cookies'
import type { Access, Download, StoredCookie, Web } from '../web/types'

/** For a reply of "not modified" to a request that did not ask. */
export const NO_PAGE: Problem = { code: 'unreadable', message: 'The server sent no page.', fix: 'Try again later.' }

export const bytesOf = ({ url, body, mediaType, charset }: Download): PageBytes => ({ url, body, mediaType, charset })

export function notAPage({ url, nature, mediaType }: Download): Problem {
  return {
    code: 'not-a-page',
    message: `${url} is a ${nature} (${mediaType}), not a page.`,
    fix: 'Narrow the step that leads to it, so that it takes only links to pages.',
    url,
  }
}

/** Downloads a site's pages outside a scan, with cookies that last as long as it does. A failure is a ProblemError. */
export class Downloader {
  private cookies: StoredCookie[] = []

  constructor(
    private readonly web: Web,
    private readonly access: Access,
    private readonly signal?: AbortSignal,
  ) {}

  /** A page, a document or a picture. */
  async anything(url: string): Promise<Download> {
    const reply = await this.web.fetch(
      { url, access: this.access, cookies: this.cookies, purpose: 'page' },
      this.signal,
    )
    this.cookies = mergeCookies(this.cookies, reply.cookies)
    if (reply.outcome === 'downloaded') return reply.download
    throw new ProblemError(reply.outcome === 'failed' ? reply.problem : NO_PAGE)
  }

  async page(url: string): Promise<PageBytes> {
    const download = await this.anything(url)
    if (download.nature !== 'text') throw new ProblemError(notAPage(download))
    return bytesOf(download)
  }
}
