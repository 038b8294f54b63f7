import type { Pruning } from '../../../shared/site-map'
import { decoded } from '../../extract/address'
import { siteOf } from '../../web/site'

const MEDIA = new RegExp(
  `\\.(?:${[
    'jpe?g png gif webp avif svg ico bmp tiff? mp[34g] m4[av] og[gav] opus wav flac webm avi mov mkv wmv flv swf',
    'css js mjs json xml rss atom rdf ics woff2? ttf eot pdf ps rtf txt csv docx? xlsx? pptx? od[tsp] epub',
    'zip gz tgz bz2 xz rar 7z tar jar exe msi dmg apk deb rpm iso torrent asc sig',
  ]
    .join(' ')
    .replaceAll(' ', '|')})$|/(?:feed|rss|atom)/?$`,
  'i',
)
const VERBS =
  '(?:log|sign)[-_]?(?:out|off|in|on|up)|register|(?:un)?subscribe|delete|remove|edit|reply|(?:up|down)?vote|' +
  'add[-_]?to[-_]?\\w+|mark[-_]?(?:all[-_]?)?read|abmelden|deconnexion|cerrar[-_]?sesion'
/** A whole segment, a parameter's name or its value, so that a story on how to vote is still read. */
const ACTION = new RegExp(
  `[/?&;=](?:wp-|user[-_]?|do[-_]?)?(?:${VERBS})(?:\\.\\w+)?(?:$|[/?&;=])|` +
    '/(?:cart|basket|checkout|wp-admin)(?:$|[/?.])|[?&](?:replytocom|_?wpnonce|nonce|csrf\\w*|_token|sesskey)=',
  'i',
)
const LEAVING_WORDS =
  /^(?:(?:log|sign) ?(?:out|off)|abmelden|(?:se )?déconne\p{L}+|cerrar sesión|выйти|выход|退出|注销|ログアウト)$/iu
const MOST_LENGTH = 1000
const MOST_SEGMENTS = 12
const MOST_PARAMS = 5

const segmentsOf = ({ pathname }: URL) => pathname.replace(/\/index\.\w+$/, '').match(/[^/]+/g) ?? []

/** A relative link on a page that answers at any depth makes ever longer paths, and filters ever longer queries. */
function isEndless(url: URL): boolean {
  const segments = segmentsOf(url)
  if (url.href.length > MOST_LENGTH || segments.length > MOST_SEGMENTS) return true
  const words = segments.filter((segment) => !/^\d+$/.test(segment))
  return words.length - new Set(words).size >= 2 || url.searchParams.size > MOST_PARAMS
}

/** Why a link is never followed, if there is a reason. */
export function pruningOf(address: string, words: string, site: string): Pruning | null {
  const url = new URL(address)
  if (siteOf(url) !== site) return 'other-site'
  if (MEDIA.test(url.pathname)) return 'media'
  if (ACTION.test(decoded(url.pathname + url.search)) || LEAVING_WORDS.test(words)) return 'action'
  return isEndless(url) ? 'trap' : null
}

/** Whether an address is a folder above the page that links to it. */
export function isUpward(from: string, to: string): boolean {
  const [page, target] = [new URL(from), new URL(to)]
  const [own, above] = [segmentsOf(page), segmentsOf(target)]
  const isFolder = page.host === target.host && !target.search
  return isFolder && above.length < own.length && above.every((segment, at) => segment === own[at])
}
