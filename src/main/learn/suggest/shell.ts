import { closest, type Element } from '../../page/nodes'
import type { Page } from '../../page/page'
import { selectAll, selectOne } from '../../page/select'
import { piecesOf, spanOf, wholePage } from '../../page/span'
import { tagSet } from '../../page/tags'
import { lineOf, oneLine, textOf } from '../../page/text'

const FRAME = tagSet('head nav header footer aside noscript')
const NEXT_TO_NO_TEXT = 30
const LITTLE_TEXT = 200
const MOST_TEXT_AROUND_LOGIN = 600
const MOUNT_POINTS = 'main, app-root, [id$=root i], [id$=app i], #__next, #__nuxt, [data-page], [ng-view], [ui-view]'

export const hasScripts = (page: Page): boolean => !!selectOne(page, 'script:not([type*=json i])', wholePage(page))

const ownTextLengthOf = (page: Page) =>
  oneLine(textOf(piecesOf(page, wholePage(page), ({ name }) => FRAME.has(name)))).length

/** Whether a page has little but a form that asks for a password. */
export const isLoginPage = (page: Page): boolean =>
  selectAll(page, 'input[type=password i]', wholePage(page)).some(
    (field) => !closest(field, ({ name }) => FRAME.has(name)),
  ) && ownTextLengthOf(page) < MOST_TEXT_AROUND_LOGIN

/** Whether a page has little but its frame until its scripts have run. A short post with a script on it is no shell. */
export function isShell(page: Page): boolean {
  if (!hasScripts(page)) return false
  const length = ownTextLengthOf(page)
  if (length >= LITTLE_TEXT) return false
  const isBare = (element: Element) =>
    lineOf(page, spanOf(element)).length < NEXT_TO_NO_TEXT && !selectOne(page, 'img, video, iframe', spanOf(element))
  return selectAll(page, `${MOUNT_POINTS}, body`, wholePage(page)).some(isBare) || length === 0
}
