import type { PageGroup, SiteMap, TemplatePart } from '../../shared/site-map'
import { emptyElement, lines, openTag, textElement, XML_DECLARATION } from './markup'

type Attributes = Parameters<typeof openTag>[1]

function nested(name: string, attributes: Attributes, children: string[]): string[] {
  if (children.length === 0) return [emptyElement(name, attributes ?? {})]
  return [openTag(name, attributes), ...children.map((child) => `  ${child}`), `</${name}>`]
}

function partLines(part: TemplatePart): string[] {
  const attributes = {
    selector: part.selector,
    optional: part.isOptional ? 'true' : null,
    repeated: part.isRepeated ? 'true' : null,
  }
  if (part.kind === 'constant') return [textElement('constant', part.text, attributes)]
  if (part.kind === 'element') return nested('element', attributes, part.parts.flatMap(partLines))
  const examples = part.examples.map((text) => textElement('example', text))
  return nested('changing', attributes, examples)
}

/** A key goes in an attribute, as a field's name need not be a valid element name. A list repeats its key. */
function ruleLines(rules: object): string[] {
  return Object.entries(rules).flatMap(([name, value]) =>
    [value].flat().flatMap((each: unknown) => {
      const isNested = typeof each === 'object' && each !== null
      return isNested ? nested('rule', { name }, ruleLines(each)) : textElement('rule', String(each), { name })
    }),
  )
}

function groupLines(group: PageGroup, { links }: SiteMap): string[] {
  const { id, kind, size, readCount, interLinkDegree, mask, samples, path, structure, template } = group
  const steps = (path ?? []).flatMap((step) =>
    typeof step === 'string' ? textElement('start', step) : nested('step', {}, ruleLines(step)),
  )
  return nested('group', { id, kind, size, read: readCount, interLinkDegree: interLinkDegree.toFixed(3) }, [
    ...(mask === null ? [] : [textElement('mask', mask)]),
    ...samples.map(({ url, title }) => textElement('sample', title, { url })),
    ...links.flatMap(({ from, to, count }) => (from === id ? emptyElement('links', { to, count }) : [])),
    ...nested('path', {}, steps),
    ...nested('structure', {}, ruleLines(structure)),
    ...nested('template', {}, template.flatMap(partLines)),
  ])
}

/** A site's page groups with their templates. */
export function writeTemplateLibrary(map: SiteMap): string {
  const groups = map.groups.flatMap((group) => groupLines(group, map))
  return XML_DECLARATION + lines(0, nested('templateLibrary', { site: map.start }, groups))
}
