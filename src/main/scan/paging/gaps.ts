import { LIMITS } from '../../../shared/limits'
import type { Problem } from '../../../shared/problem'
import type { Paged } from './page-back'

export interface Gap {
  kind: NonNullable<Paged['gap']> | 'given-up'
  /** The listing's first page. */
  url: string
  hasNextRule: boolean
  /** Why a page of it could not be read. */
  cause?: Problem
}

const missed = (nowMs: number) =>
  `so items from before ${new Date(nowMs).toISOString().slice(0, 16).replace('T', ' ')} UTC may have been missed.`

export function gapProblem({ kind, url, hasNextRule, cause }: Gap, nowMs: number): Problem {
  const code = 'gap'
  if (kind === 'open' || kind === 'given-up') {
    const why = cause?.message ?? 'One of its pages showed nothing.'
    return {
      code,
      message: `${url} could not be paged back to the items that it had before. ${why}`,
      fix:
        kind === 'open'
          ? 'Every scan tries again, for 7 days.'
          : 'It was tried for 7 days. Once the site works, raise its “pages” for one scan.',
      url,
    }
  }
  if (kind === 'too-long') {
    return {
      code,
      message: `${url} still had only new items after ${LIMITS.pagesBack} pages, ${missed(nowMs)}`,
      fix: 'To fetch the rest, raise its “pages” for one scan.',
      url,
    }
  }
  if (kind === 'out-of-repeats') {
    return {
      code,
      message: `The script stopped repeating on ${url} while unknown items were still coming, ${missed(nowMs)}`,
      fix: 'To fetch the rest, raise the step’s “repeat”, at least for one scan.',
      url,
    }
  }
  if (kind === 'end-unseen') {
    return {
      code: 'possible-gap',
      message: `The script stopped repeating on ${url} before the list’s end, and nothing shows yet that its newest items come first.`,
      fix: 'If they come last, raise the step’s “repeat”. If they come first, this note goes when the next one appears.',
      url,
    }
  }
  // Only a note: nothing may be lost, and after a laptop's night this would be true of every short front page.
  return {
    code: 'possible-gap',
    message: `${url} has turned over wholly since the last scan and leads no further back, ${missed(nowMs)}`,
    fix: hasNextRule
      ? 'Check that its “next” rule still matches, or scan it more often.'
      : 'Give it a “next” rule if the site has older pages, or scan it more often.',
    url,
  }
}
