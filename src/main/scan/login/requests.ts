import { type Source, startsOf } from '../../../shared/source/types'
import { withoutLogin } from '../../web/address'
import type { Access, WebRequest } from '../../web/types'

export const LOGS_OUT = /[/=?](?:log|sign)[-_]?(?:out|off)(?:\.\w+|\/)?(?:[?&#]|$)/i

/** A start as a walk asks for it. */
export const askedAs = (start: string): string => withoutLogin(new URL(start).href)

/** For a page as a scan would first see it: a start page with a script is rendered, but no step is taken. */
export function lookingAt(url: string, source: Source, access: Access): WebRequest {
  const owners = source.configurators.filter((each) => startsOf(each).some((start) => askedAs(start) === url))
  const script = owners.some((each) => each.script) ? [] : undefined
  const expandsSecrets = owners.length > 0 || url === source.login?.url
  return { url, access, cookies: [], script, expandsSecrets, purpose: 'page' }
}
