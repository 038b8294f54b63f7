import { LIMITS } from '../../../shared/limits'
import type { Problem } from '../../../shared/problem'
import type { ScriptStep } from '../../../shared/source/types'

const MB = 1024 * 1024
const CHOOSE = 'name one with “feedwright browser PATH” or FEEDWRIGHT_CHROMIUM'

export const noBrowser = (chosen?: string): Problem => ({
  code: 'no-browser',
  message: chosen
    ? `This source needs a browser, and the chosen one, ${chosen}, is not a program.`
    : 'This source needs a browser, and no Chrome, Edge or Chromium was found.',
  fix: `Install Chrome, Edge or Chromium, or ${CHOOSE}.`,
})

export const notStarted = (path: string, cause: string): Problem => ({
  code: 'no-browser',
  ...(/sandbox/i.test(cause.replaceAll('--no-sandbox', ''))
    ? {
        message: `${path} did not start, as this system does not let it set up its sandbox.`,
        fix: `Use the system's own package of the browser, or allow user namespaces. To use another, ${CHOOSE}.`,
      }
    : {
        message: `${path} did not start as a browser.`,
        fix: `See whether it runs by itself. To use another, ${CHOOSE}.`,
      }),
})

export const CRASHED: Problem = {
  code: 'browser-crashed',
  message: 'The browser crashed while it had the page open.',
  fix: 'The next scan tries again. If it goes on, the page may need more memory than this machine has.',
}

export const hung = (timeoutMs: number): Problem => ({
  code: 'timed-out',
  message: `The page's scripts kept the browser from answering for ${timeoutMs / 1000} s.`,
  fix: 'If the page is always this slow, allow it more with `request: { timeout: 2m }`.',
})

export const unfinished = (timeoutMs: number): Problem => ({
  code: 'timed-out',
  message: `The page was still loading after ${timeoutMs / 1000} s.`,
  fix: 'If the site is always this slow, allow it more with `request: { timeout: 2m }`.',
})

export const ASKS_TOO_MUCH: Problem = {
  code: 'too-large',
  message: `The page asks for more than ${LIMITS.requestsPerRendering} files or ${LIMITS.bytesPerRendering / MB} MB.`,
  fix: 'Use a lighter page of the site, or read its JSON or its feed without the browser.',
}

export const GREW_TOO_LARGE: Problem = {
  code: 'too-large',
  message: `The rendered page is larger than the limit of ${LIMITS.pageBytes / MB} MB.`,
  fix: 'Use an address that gives less at a time, or a lower “repeat”.',
}

export const secretAbroad = (origin: string): Problem => ({
  code: 'secret-abroad',
  message: `A secret would have gone to ${origin}, where this source does not start.`,
  fix: 'If that is where the site logs in, make its page the “url” of the source’s “login”.',
})

export const stepFault = (
  message: string,
  fix = 'Compare the step with the page. If it worked before, the site has changed.',
): Problem => ({
  code: 'step-failed',
  message,
  fix,
})

/** Keeps the cause's code, so that an outage in the middle of a script is still taken for one. */
export function failedStep(cause: Problem, step: ScriptStep, number: number): Problem {
  const what = step.element === undefined ? step.do : `${step.do} “${step.element}”`
  return { ...cause, message: `Step ${number} of the script, ${what}, failed. ${cause.message}` }
}
