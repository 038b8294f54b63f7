import { z } from 'zod'
import type { RecordingApi } from '../../shared/recording'
import { withValue } from '../../shared/source/edit'
import { sourceOrThrow } from '../../shared/source/read'
import type { Played } from '../scan/discover/recorder'
import { Keyring } from '../scan/login/keyring'
import { checkMark } from '../scan/login/mark-check'
import { clearCookies, pasteCookies } from '../scan/login/paste'
import { type Calls, call, command, DRAFT_REF } from './call'
import { pageInfoOf } from './page-calls'
import type { Services } from './services'

const INDEX = z.int().min(0)
const TAKE = z.object({ take: z.string() })
const REQUEST = DRAFT_REF.extend({ ...TAKE.shape, owner: z.union([z.literal('login'), INDEX]), url: z.string() })
const GESTURE = z.discriminatedUnion('do', [
  z.object({ do: z.literal(['click', 'wait', 'extract']), node: INDEX }),
  z.object({ do: z.literal('type'), node: INDEX, text: z.string(), isSecret: z.boolean(), enter: z.boolean() }),
  z.object({ do: z.literal('select'), node: INDEX, option: z.string() }),
  z.object({ do: z.literal('scroll'), node: INDEX.optional() }),
  z.object({ do: z.literal('mark'), node: INDEX }),
])

export function recordingCalls(services: Services): Calls<keyof RecordingApi> {
  const { engine, recorder, inspector } = services
  const { store } = engine
  const shown = async (played: Played) => ({ ...played, page: await pageInfoOf(services, played.page) })

  return {
    replay: call(REQUEST, (request) => recorder.replay(request).then(shown)),
    record: call(REQUEST.extend({ pageKey: z.string(), gesture: GESTURE }), ({ pageKey, gesture, ...request }) =>
      recorder.record(request, pageKey, gesture).then(shown),
    ),
    stopRecording: command(TAKE, ({ take }) => recorder.stop(take)),

    pasteCookies: call(DRAFT_REF.extend({ cookies: z.string() }), async ({ id, text, cookies: pasted }) => {
      const source = sourceOrThrow(text)
      const { kept } = pasteCookies(store, id, source, pasted)
      const keyring = new Keyring(store, id, source)
      const question = { isFixed: !!source.login }
      const { check, rule, cookies } = await checkMark(engine, { id, source }, keyring.state.cookies, question)
      keyring.replace(cookies)
      inspector.forgetReplies()
      const isFound = rule && check.outcome === 'sound'
      const edit = isFound ? { text: withValue(text, ['login'], { loggedIn: rule }), path: ['login'] } : null
      return { kept, check, edit }
    }),
    clearCookies: command(DRAFT_REF, ({ id, text }) => {
      clearCookies(store, id, sourceOrThrow(text))
      inspector.forgetReplies()
    }),
  }
}
