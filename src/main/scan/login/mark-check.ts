import type { MarkCheck } from '../../../shared/recording'
import { allStartsOf, type Rule, type Source, stepsOf } from '../../../shared/source/types'
import { settingsOf } from '../../extract/context'
import type { MarkLesson } from '../../learn/recording/mark'
import type { PageBytes } from '../../page/page'
import { mergeCookies } from '../../web/cookies'
import { siteOf } from '../../web/site'
import type { StoredCookie } from '../../web/types'
import { accessOfDraft } from '../access'
import { bytesOf } from '../download'
import type { Engine } from '../engine'
import { askedAs, LOGS_OUT, lookingAt } from './requests'

type Question = Pick<MarkLesson, 'shown' | 'node' | 'isFixed'> & { guests?: PageBytes[] }

const LINKED_PAGES = 2

/**
 * Reads a few of a source's pages with some cookies and with none, and judges or finds a `loggedIn` by them. Only its
 * own path is followed, as another link may do something in the member's name. Gives the cookies as they then are.
 */
export async function checkMark(
  engine: Engine,
  { id, source }: { id: string; source: Source },
  cookies: StoredCookie[],
  question: Question,
): Promise<{ check: MarkCheck; rule: Rule | undefined; cookies: StoredCookie[] }> {
  const access = await accessOfDraft(engine, id, source)
  const [first] = source.configurators
  const start = askedAs(allStartsOf(source)[0] ?? '')
  const [members, guests]: [PageBytes[], PageBytes[]] = [[], [...(question.guests ?? [])]]
  let jar = cookies

  async function read(url: string): Promise<void> {
    // With no key, a guest and a member share no tab.
    const request = lookingAt(url, source, { ...access, tabKey: undefined })
    const [member, guest] = await Promise.all([jar, []].map((each) => engine.web.fetch({ ...request, cookies: each })))
    jar = mergeCookies(jar, member?.cookies ?? [])
    if (member?.outcome === 'downloaded' && member.download.nature === 'text') members.push(bytesOf(member.download))
    if (guest?.outcome !== 'not-modified' && guest?.download?.nature === 'text') guests.push(bytesOf(guest.download))
  }

  await read(start)
  const [[bytes], [step]] = [members, first ? stepsOf(first) : []]
  if (bytes && step) {
    const options = { structure: {}, settings: settingsOf(source, engine.now()) }
    const { links } = await engine.pool.run('listing', { bytes, step, options })
    const own = links.filter(({ url }) => siteOf(url) === siteOf(start) && !LOGS_OUT.test(url))
    for (const { url } of own.slice(0, LINKED_PAGES)) await read(url)
  }
  const lesson = { ...question, members, guests, current: source.login?.loggedIn, encoding: source.encoding }
  const { rule, ...check } = await engine.pool.run('mark', lesson)
  return { check, rule, cookies: jar }
}
