import { type Alert, type Entry, restOf } from './alert'

// Chat services cut or refuse a text of over 2,000 characters.
const TEXT_LENGTH = 1700
const INVISIBLE = '\u200b'

/** Chat services read `<!here>`, `<address|words>`, `@all`, `[words](address)` and `&lt;` in a message. */
const inert = (text: string): string =>
  text
    .replaceAll('<', '‹')
    .replaceAll('>', '›')
    .replace(/@(?=\S)|\](?=[([:])|&(?=#?\w+;)/g, `$&${INVISIBLE}`)

const inertLink = (link: string): string => link.replace(/\](?=\()/g, '%5D').replace(/(?<=\/\/.*\/.*)@/g, '%40')

function linesOf({ heading, origin, detail, link }: Entry): string {
  const words = origin ? `${heading} (${origin})` : [heading, detail].filter(Boolean).join(': ')
  return `• ${inert(words)}${link ? `\n  ${inertLink(link)}` : ''}`
}

function textOf(alert: Alert): string {
  const [first] = alert.entries
  // One source's change is its own subject, which need not be said twice.
  if (alert.count === 1 && first?.heading === alert.subject)
    return [first.heading, first.detail ?? []].flat().map(inert).join('\n')
  const lines = [inert(alert.subject)]
  for (const line of alert.entries.map(linesOf)) {
    if (lines.join('\n').length + line.length > TEXT_LENGTH) break
    lines.push(line)
  }
  const rest = restOf(alert, lines.length - 1)
  return [...lines, ...(rest ? [inert(rest)] : [])].join('\n')
}

/** The body of a webhook's request, as docs/alerts.md describes it. */
export function webhookBodyOf(alert: Alert, key: string, createdMs: number): object {
  const { entries, ...facts } = alert
  return { key, created: new Date(createdMs).toISOString(), text: textOf(alert), ...facts }
}
