import { stringify } from 'yaml'
import { counted } from '../../shared/counted'
import type { PageGroup, TemplatePart } from '../../shared/site-map'

const allParts = (parts: TemplatePart[]): TemplatePart[] =>
  parts.flatMap((part) => (part.kind === 'element' ? [part, ...allParts(part.parts)] : part))

function countsOf(template: TemplatePart[]): string {
  const parts = allParts(template)
  const count = (isCounted: (part: TemplatePart) => boolean) => parts.filter(isCounted).length
  const changing = counted(
    count(({ kind }) => kind === 'changing'),
    'part changes',
    'parts change',
  )
  const constant = counted(
    count(({ kind }) => kind === 'constant'),
    'is',
    'are',
  )
  const [optional, repeated] = [count(({ isOptional }) => isOptional), count(({ isRepeated }) => isRepeated)]
  return `${changing} from page to page, and ${constant} constant. Optional: ${optional}. Repeated: ${repeated}.`
}

/** What comparing a group's pages showed, and the structure that it gave. */
export function TemplateSummary({ group: { template, structure } }: { group: PageGroup }) {
  return (
    <>
      <h3 className="caption">Template</h3>
      <p className="muted">
        {template.length > 0 ? countsOf(template) : 'It takes two read pages to find a template.'}
      </p>
      {Object.keys(structure).length > 0 ? (
        <pre className="mono">{stringify(structure, { singleQuote: true, lineWidth: 0 })}</pre>
      ) : (
        <p className="muted">It has no rules, so a feed would find every field automatically.</p>
      )}
    </>
  )
}
