import type { MarkCheck } from '../../../shared/recording'
import { escapeRegex } from '../../../shared/regex'
import type { Rule } from '../../../shared/source/types'
import { firstMatch, isPresent } from '../../extract/presence'
import { closest, type Element } from '../../page/nodes'
import { decodePage, type Page, type PageBytes } from '../../page/page'
import { spanOf } from '../../page/span'
import { lineOf } from '../../page/text'
import { ancestorsOf, tagOf } from '../rules/selector'
import { elementNumbered } from './controls'
import { namesOfControl, valueIn, waysTo } from './selectors'

export interface MarkLesson {
  /** The source's own pages, read with the new cookies. */
  members: PageBytes[]
  /** Pages that were read with none. */
  guests: PageBytes[]
  /** What the browser's tab holds. */
  shown?: PageBytes
  /** The operator's choice on `shown`. */
  node?: number
  /** It stays unless another does better. */
  current?: Rule
  /** The current rule is only to be judged. */
  isFixed?: boolean
  encoding?: string
}

const LOG_OUT_NAME = /(?:log|sign)[-_]?(?:out|off)|abmelden|deconnexion/i
const LOG_OUT_WORDS =
  /^(?:(?:log|sign) ?(?:out|off)|abmelden|ausloggen|(?:se )?déconne\p{L}+|cerrar sesión|salir|sair|esci|uitloggen|afmelden|wyloguj\p{L}*|logga ut|çıkış|выход|выйти|вийти|退出|登出|注销|ログアウト|로그아웃|تسجيل الخروج)/iu
const ACCOUNT_NAME = /avatar|account|profile|(?:logged|signed)[-_]?in|user[-_]?(?:menu|nav|bar|name|panel)|inbox/i
const MOST_ELEMENTS = 20
const LONGEST_LABEL = 40
/** The best first. */
const OUTCOMES: MarkCheck['outcome'][] = ['sound', 'partly', 'unseen', 'missed', 'always']

const addressOf = ({ attribs }: Element) => attribs.href ?? attribs.action ?? ''
const namesIn = (element: Element) => [addressOf(element), element.attribs.class, element.attribs.id].join(' ')

function* rulesFor(page: Page, element: Element): Generator<Rule> {
  const [word] = LOG_OUT_NAME.exec(addressOf(element)) ?? []
  // The rest of such an address is often a token.
  if (word) yield `${tagOf(element)}[${'href' in element.attribs ? 'href' : 'action'}*=${valueIn(word)}]`
  yield* namesOfControl(element)
  const label = lineOf(page, spanOf(element))
  if (label && label.length <= LONGEST_LABEL && !/\d|\$\{/.test(label))
    yield { css: tagOf(element), regex: `^${escapeRegex(label)}$` }
  yield* waysTo(element)
}

/** The way out, and failing that, what stands for the account outside the page's own matter. */
function likelyMarks(page: Page): Element[] {
  const controls = page.tree.elements.filter(({ name }) => /^(?:a|button|form)$/.test(name))
  const isInMatter = (element: Element) => closest(element, ({ name }) => name === 'main' || name === 'article')
  return [
    ...controls.filter((each) => LOG_OUT_NAME.test(namesIn(each)) || LOG_OUT_WORDS.test(lineOf(page, spanOf(each)))),
    ...page.tree.elements.filter((each) => ACCOUNT_NAME.test(namesIn(each)) && !isInMatter(each)),
  ].slice(0, MOST_ELEMENTS)
}

/** Finds a `loggedIn` that members' pages show and guests' do not. `rule` is absent where the current one stays. */
export function learnMark(lesson: MarkLesson): MarkCheck & { rule?: Rule } {
  const decoded = (pages: PageBytes[]) => pages.map((bytes) => decodePage(bytes, lesson.encoding))
  const [guests, shown] = [decoded(lesson.guests), lesson.shown && decodePage(lesson.shown)]
  const read = decoded(lesson.members)
  const pages = read.filter(({ kind }) => kind === 'html')

  function judged(rule: Rule): MarkCheck {
    const hits = read.filter((page) => isPresent(page, rule))
    const isShown = !!shown && isPresent(shown, rule)
    const pageCount = hits.length
    if (guests.some((page) => isPresent(page, rule))) return { pageCount, outcome: 'always' }
    if (pages.every((page) => hits.includes(page)) && (isShown || pageCount > 0)) return { pageCount, outcome: 'sound' }
    return { pageCount, outcome: pageCount > 0 ? 'partly' : isShown ? 'unseen' : 'missed' }
  }

  function* candidates(): Generator<Rule> {
    if (shown && lesson.node !== undefined) {
      const picked = elementNumbered(shown, lesson.node)
      for (const element of [picked, ...ancestorsOf(picked, 2)]) yield* rulesFor(shown, element)
    } else
      for (const page of [shown ?? [], pages[0] ?? []].flat())
        for (const each of likelyMarks(page)) yield* rulesFor(page, each)
  }

  const { current, isFixed, node } = lesson
  let best: MarkCheck & { rule?: Rule } =
    node !== undefined
      ? { pageCount: 0, outcome: 'always' }
      : current
        ? judged(current)
        : { pageCount: 0, outcome: 'missed' }
  for (const rule of isFixed ? [] : candidates()) {
    if (best.outcome === 'sound') break
    const check = judged(rule)
    if (OUTCOMES.indexOf(check.outcome) < OUTCOMES.indexOf(best.outcome)) best = { ...check, rule }
  }
  const rule = best.rule ?? current
  return { ...best, node: shown && rule ? firstMatch(shown, rule)?.element?.id : undefined }
}
