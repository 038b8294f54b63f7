import { compile } from 'css-select'
import parseJsonPath from 'jsonpath-rfc9535/parser'
import { messageOf } from '../problem'
import { compileRegex, groupCount } from '../regex'
import { clipped, type Fault, listed, quoted } from './fault'
import type { NextRule, RuleObject, StepObject, Structure } from './types'

export function regexFault(pattern: string): Fault | null {
  try {
    // \d is valid wherever these are, and compiles far faster.
    compileRegex(pattern.replace(/\\./gs, (pair) => (/[wWb]/.test(pair) ? '\\d' : pair)))
    return null
  } catch (error) {
    return { message: messageOf(error), fix: `Correct ${quoted(pattern)}.` }
  }
}

export function maskFault(mask: string): Fault | null {
  const broken = regexFault(mask)
  if (groupCount(mask) > 0) return broken
  if (/^(css|links):/.test(mask)) {
    return {
      message: `${quoted(mask)} is read as a mask, and has no parentheses.`,
      fix: 'Put a space after the colon.',
    }
  }
  const links = `"links: ${quoted(mask)}" to follow the links whose address matches`
  const other = /^https?:\/\//i.test(mask)
    ? `Write ${links}, or "css:" and a selector. Several start addresses go in one list: "- [https://a.example/, https://b.example/]".`
    : `Write "css: ${quoted(mask)}" if it is a selector, or ${links}.`
  return {
    message: `The mask ${quoted(mask)} has no parentheses around the address.`,
    fix: `${other} A mask looks like href="(/news/[^"]+)".`,
  }
}

export function selectorFault(selector: string): Fault | null {
  const message = `${quoted(selector)} is not a valid CSS selector`
  if (/^\(?\.?\/|^@/.test(selector)) {
    return { message: `${message}.`, fix: `If it is XPath, write { xpath: ${quoted(selector)} }.` }
  }
  // css-select would read a dangling combinator as "any element", and a leading "<" as "the parent".
  if (/(?<!\\)[>+~]\s*$|^\s*</.test(selector)) {
    return {
      message: `${message}.`,
      fix: 'Write a selector such as "div.story > h1". Markup goes under "begin" and "end".',
    }
  }
  try {
    compile(selector)
    return null
  } catch (error) {
    const fix = /::(text|attr)|@/.test(selector)
      ? 'A rule takes the text by itself. For an attribute write { css: a, attr: href }.'
      : 'Write a selector such as "div.story > h1", or { regex: … } for a regular expression.'
    return { message: `${message}: ${clipped(messageOf(error).trim())}.`, fix }
  }
}

export function jsonPathFault(path: string): Fault | null {
  try {
    parseJsonPath(path)
    return null
  } catch {
    const rooted = path.replace(/^(?:\.|@\.|(?=[^$[])|(?=(\[)))/, (_, bracket) => (bracket ? '$' : '$.'))
    const meant = rooted.replace(/\.([^.[\]()?*\s]+)/g, (whole, name: string) =>
      /^\d+$/.test(name) ? `[${name}]` : /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) ? whole : `["${name}"]`,
    )
    const fix = meant === path ? 'Write one such as $.posts[*].title, as RFC 9535 has it.' : `Write ${quoted(meant)}`
    return { message: `${quoted(path)} is not a valid JSONPath.`, fix }
  }
}

/** Beside `json`, a selector only says where the JSON is. */
const jsonOrCss = ({ json }: { json?: string }) => (json === undefined ? 'css' : 'json')

const present = <Holder extends object>(holder: Holder, keys: (keyof Holder & string)[]): string[] =>
  keys.filter((key) => holder[key] !== undefined).map((key) => `"${key}"`)

export function ruleFault(rule: RuleObject): Fault | null {
  const landmarks = present(rule, ['begin', 'end']).slice(0, 1)
  const kinds = [...present(rule, [jsonOrCss(rule), 'xpath']), ...landmarks, ...present(rule, ['each'])]
  if (Object.keys(rule).length === 0) {
    return { message: 'This rule is empty.', fix: 'Give it "css", "xpath", "json", "regex", or "begin" and "end".' }
  }
  if (kinds.length > 1) {
    return {
      message: `A rule has one kind, but this one has ${listed(kinds, 'and')}.`,
      fix: 'Keep one, or make a list of rules to try in turn. Only "regex" may be added, to narrow the value.',
    }
  }
  if (rule.each !== undefined && rule.fields === undefined) {
    return {
      message: '"each" needs "fields" to say what to take from every match.',
      fix: 'Add "fields: { name: RULE }". For a plain list of values write { css: SELECTOR, all: true }.',
    }
  }
  if (rule.from !== undefined && landmarks.length === 0) {
    return {
      message: '"from" says where landmarks are sought from, and this rule has none.',
      fix: 'Add "begin" or "end", or remove "from".',
    }
  }
  return null
}

export function nextFault({ param, by, ...rule }: NextRule): Fault | null {
  const counts = param !== undefined && Object.keys(rule).length === 0
  if (counts) return null
  if (by === undefined) return ruleFault(rule)
  return {
    message: '"by" says how much a parameter is counted up, and this rule counts none.',
    fix: 'Write { param: offset, by: 20 }, or remove "by".',
  }
}

/** Beside `feed`, `links` only narrows what is followed. */
export function stepFault(step: StepObject): Fault | null {
  const kinds = present(step, ['mask', step.feed ? 'feed' : 'links', jsonOrCss(step)])
  if (kinds.length === 1) return null
  if (kinds.length === 0) {
    return {
      message: 'This step does not say which links to follow.',
      fix: 'Give it "mask", "links", "css", "json" or "feed". "next", "pages" and "entry" go in the same list entry as that key.',
    }
  }
  return {
    message: `A step has one kind, but this one has ${listed(kinds, 'and')}.`,
    fix: 'Keep one, or begin a new step with "- ".',
  }
}

export function structureFault(structure: Structure): Fault | null {
  const cuts = present(structure, ['begin', 'end', 'items'])
  if (!structure.feed || cuts.length === 0) return null
  return {
    message: `A feed is split into its own entries, so "feed" does not go with ${listed(cuts, 'and')}.`,
    fix: 'Remove one or the other. To leave entries out, give the source a "filter".',
  }
}
