import type { Source } from '../../../shared/source/types'
import type { Web } from '../../web/types'
import type { Engine } from '../engine'
import type { Occasion } from './attempt'
import { Keyring } from './keyring'
import { Session } from './session'

/**
 * An engine whose requests are made with a source's login, which runs at most once for all of them. It keeps the
 * cookies itself, so those of a request and of its reply play no part. Any other source gets `engine` back.
 */
export function withLogin(engine: Engine, id: string, source: Source, occasion: Occasion): Engine {
  const keyring = new Keyring(engine.store, id, source)
  if (engine.hasLogin || (!source.login && !keyring.isStored)) return engine
  const session = source.login && new Session(engine, keyring, source, source.login, occasion)

  const fetch: Web['fetch'] = async (request, signal) => {
    if (request.purpose === 'page' && session?.covers(request.url)) return session.fetch(request, signal)
    const { cookies, generation } = keyring.state
    const reply = await engine.web.fetch({ ...request, cookies }, signal)
    keyring.receive(reply.cookies, generation)
    return { ...reply, cookies: [] }
  }
  return { ...engine, hasLogin: true, web: { ...engine.web, fetch } }
}
