import { stringify } from 'yaml'
import { idProblem } from '../../../shared/source/id'
import { inertAddress } from '../../../shared/source/secrets'
import type { Configurator } from '../../../shared/source/types'
import { writeSource } from '../../../shared/source/write'

/** Text as a YAML value on one line, quoted where YAML would read it as something else. */
export const yamlValue = (text: string): string =>
  stringify(text, { singleQuote: true, lineWidth: 0, blockQuote: false }).trimEnd()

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
  # A path is the start page, then steps such as "- css: h2 a". Mark, or the Links list, can write one.
  - path:
      - ${yamlValue(url.href)}
    # A structure cuts items from the last step's pages. A field with no rule is found automatically.
    structure:
      # title: h1
      # published: time
      # content: article
`

/** A configurator that was worked out on another screen. */
export interface FeedPlan extends Configurator {
  /** The site's start page. */
  url: string
  /** One line on where it came from. */
  note: string
}

export function plannedText({ url, note, path: [start, ...steps], structure = {} }: FeedPlan): string {
  const path: Configurator['path'] = [Array.isArray(start) ? start.map(inertAddress) : inertAddress(start), ...steps]
  const configurator = Object.keys(structure).length > 0 ? { path, structure } : { path }
  return writeSource({ title: siteName(new URL(url)), configurators: [configurator] }, [note])
}
