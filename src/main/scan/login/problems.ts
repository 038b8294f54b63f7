import type { Problem } from '../../../shared/problem'

/** The source is not logged in, so the page was not read and says nothing of the rules. */
export const isLoggedOut = ({ code }: Problem): boolean => code === 'logged-out' || code === 'login-failed'

export const cookiesExpired = (id: string, hadCookies: boolean): Problem => ({
  code: 'logged-out',
  message: hadCookies
    ? 'The source is not logged in: its cookies have expired, or “loggedIn” no longer fits the site.'
    : 'The source is not logged in, and has no cookies to log in with.',
  fix: `Log in with your browser and paste its cookies: in the workbench under Cookies, or with “feedwright cookies set ${id}”. A recorded login renews itself.`,
})

export const EXPIRED_AGAIN: Problem = {
  code: 'logged-out',
  message: 'The site ended the session again, and a scan logs in only once.',
  fix: 'Nothing is lost: the next scan logs in and reads the rest. If it goes on, see whether the site allows only one session at a time.',
}

export const REFUSED: Problem = {
  code: 'login-failed',
  message: 'The login script ran, but “loggedIn” still matches nothing.',
  fix: 'Check the user name and the password, and set the secrets again. If they are right, record the login again.',
}

export const ONLY_IN_BROWSER: Problem = {
  code: 'login-failed',
  message: 'The login worked in the browser, but “loggedIn” matches nothing on the pages that the source reads.',
  fix: 'Choose a rule that matches on the start page. If the site draws it with scripts, add “request: { browser: true }”. A login that a site keeps outside its cookies cannot be carried over.',
}

export const INTERRUPTED: Problem = {
  code: 'login-failed',
  message: 'The last login was cut short.',
  fix: 'Scan the source again.',
}

export const BEING_RECORDED: Problem = {
  code: 'logged-out',
  message: 'The login is being recorded.',
  fix: 'Finish the recording, and open the page again.',
}

export const scriptFailed = ({ status, ...cause }: Problem, hasTyped: boolean): Problem => ({
  ...cause,
  code: 'login-failed',
  message: `The login failed. ${cause.message}`,
  fix: hasTyped ? `Check the user name and the password. ${cause.fix}` : cause.fix,
})

export const heldBack = (problem: Problem, untilMs: number): Problem => ({
  ...problem,
  fix: `${problem.fix} So that the account is not locked, the next attempt waits until ${new Date(untilMs).toISOString().slice(0, 16).replace('T', ' ')} UTC, or until the login or a secret is changed.`,
})

export const logOutLink = (url: string): Problem => ({
  code: 'log-out-link',
  message: `${url} looks like the link that logs out, so it was not followed.`,
  fix: 'Narrow the step that leads to it.',
  url,
})
