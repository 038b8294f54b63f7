import { stringify } from 'yaml'
import { idProblem } from '../../../shared/source/id'

/** Text as a YAML value on one line, quoted where YAML would read it as something else. */
export const yamlValue = (text: string): string =>
  stringify(text, { singleQuote: true, lineWidth: 0, blockQuote: false }).trimEnd()

/** Reads an address as people type it. With no scheme it is https, or http for a machine's number or a port. */
export function webAddress(typed: string): URL | null {
  const text = typed.trim()
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+(\/|$))/i.test(text)
  const scheme = /^(localhost|[\d.]+|[^/]+:\d+)(\/|$)/.test(text) ? 'http://' : 'https://'
  // Chromium would take words with spaces between them for a host's name.
  const url = /^[^/]*\s/.test(text) ? null : URL.parse(hasScheme ? text : scheme + text)
  return url && /^https?:$/.test(url.protocol) ? url : null
}

export function freeId(wanted: string, isTaken: (id: string) => boolean): string {
  let id = wanted
  for (let number = 2; isTaken(id); number++) id = `${wanted}-${number}`
  return id
}

export function idError(id: string, isTaken: (id: string) => boolean): string | null {
  const problem = idProblem(id)
  if (problem) return `${problem.message} ${problem.fix}`
  return isTaken(id) ? 'Another source has this id.' : null
}

const siteName = (url: URL) => url.hostname.replace(/^www\./, '')

export const idFor = (url: URL): string =>
  siteName(url)
    .match(/[a-z\d]+/g)
    ?.join('-') ?? 'site'

export const starterText = (url: URL): string => `title: ${yamlValue(siteName(url))}
configurators:
  # A path is the start page, then steps such as "- css: h2 a". The Links list can insert one.
  - path:
      - ${yamlValue(url.href)}
    # A structure cuts items from the last step's pages. A field with no rule is found automatically.
    structure:
      # title: h1
      # published: time
      # content: article
`
