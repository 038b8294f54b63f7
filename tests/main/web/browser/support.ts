import { afterAll } from 'vitest'
import { decodePage } from '../../../../src/main/page/page'
import { createWeb } from '../../../../src/main/web/web'
import { accessAt, downloadOf, memoryState, reply, resolveLocally } from '../support'

/** As a source that starts at the address, renders its pages, goes direct and ignores robots.txt, unless told otherwise. */
export function requestFor(url, asking = {}) {
  const { cookies = [], validators, expandsSecrets, script, waitFor, rows, known, ...settings } = asking
  const access = { ...accessAt(url), browser: true, ...settings }
  return { url, access, cookies, validators, expandsSecrets, script, waitFor, rows, known, purpose: 'page' }
}

export function renderingWeb(options = {}) {
  const env = { ...process.env, FEEDWRIGHT_LOOPBACK_ONLY: '1' }
  const web = createWeb({
    state: memoryState(),
    version: '1.2.3',
    leastGapMs: 0,
    resolve: resolveLocally,
    env,
    ...options,
  })
  return { web, get: (url, asking?, signal?) => web.fetch(requestFor(url, asking), signal) }
}

/** One browser for all the tests of a file. */
export function sharedWeb() {
  const shared = renderingWeb()
  afterAll(() => shared.web.close())
  return shared
}

const FILLER =
  '<footer>The harbour office is open on weekdays from nine to five, and on Saturdays from nine until noon.</footer>'

/** A page whose script is gone from the document once it has run, so that nothing is found in its text. */
export const app = (script, body = '<main></main>', headers = {}) =>
  reply(
    200,
    { 'content-type': 'text/html; charset=utf-8', ...headers },
    `<!doctype html><body style="margin:0">${body}${FILLER}<script>
      document.currentScript.remove()
      const $ = (selector) => document.querySelector(selector)
      const show = (html) => { $('main').innerHTML = html }
      ${script}</script>`,
  )

export const json = (value, headers = {}) =>
  reply(200, { 'content-type': 'application/json', ...headers }, JSON.stringify(value))

export const sourceOf = (download) => decodePage(download).source
export const mainOf = (reply) => /<main[^>]*>(.*)<\/main>/s.exec(sourceOf(downloadOf(reply)))?.[1]
