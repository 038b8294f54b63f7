import type { Problem } from '../../../shared/problem'
import type { WallKind } from './wording'

const COOKIE_FIX = 'then send the cookie that it sets under request.headers, with the value as a secret.'

const WALLS: Record<WallKind | 'unknown', { code: string; what: string; fix: string }> = {
  consent: {
    code: 'consent-wall',
    what: 'asks for consent',
    fix: `Give your answer in a browser, ${COOKIE_FIX}`,
  },
  login: {
    code: 'login-wall',
    what: 'asks for a login or a subscription',
    fix: 'If you have an account, record its login in the workbench, or paste your browser’s cookies.',
  },
  challenge: {
    code: 'bot-challenge',
    what: 'shows a check against robots',
    fix: 'Slow down with “request: { delay: 5s }”, or ask the site’s owner to let Feedwright in.',
  },
  missing: {
    code: 'soft-404',
    what: 'says that there is no such page',
    fix: 'Check the address, or the step that led to it: the page may have moved or been taken down.',
  },
  error: {
    code: 'error-page',
    what: 'shows an error or a notice in place of its page',
    fix: 'The fault is the site’s.',
  },
  unknown: {
    code: 'wall',
    what: 'shows a page that stands in for its own, as a consent, login or error page does',
    fix: 'Open it in a browser. If the site wants a cookie or a login, put it in request.headers.',
  },
}

export const WALL_CODES: ReadonlySet<string> = new Set(Object.values(WALLS).map(({ code }) => code))

export function wallProblem(kind: WallKind | 'unknown', url: string, title?: string | null): Problem {
  const { code, what, fix } = WALLS[kind]
  return {
    code,
    message: `${url} ${what}${title ? ` (“${title.slice(0, 80)}”)` : ''}.`,
    fix: `${fix} Nothing of it was stored, and it is tried again later.`,
    url,
  }
}
