type Attributes = Record<string, string | number | null | undefined>

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'

// XML 1.0 has no way to write these, not even as references.
const UNWRITABLE = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu
const NAMED: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }

const escaped = (text: string, special: RegExp): string =>
  text.replace(UNWRITABLE, '').replace(special, (character) => NAMED[character] ?? `&#${character.charCodeAt(0)};`)

/** Serves for HTML as well as XML. */
export const escapeText = (text: string): string => escaped(text, /[&<>\r]/g)

function attributeList(attributes: Attributes): string {
  return Object.entries(attributes)
    .map(([name, value]) => (value == null ? '' : ` ${name}="${escaped(String(value), /[&<>"\t\n\r]/g)}"`))
    .join('')
}

export const openTag = (name: string, attributes: Attributes = {}): string => `<${name}${attributeList(attributes)}>`

export const emptyElement = (name: string, attributes: Attributes): string => `<${name}${attributeList(attributes)}/>`

/** Nothing at all where there is no text. */
export const textElement = (name: string, text: string | null | undefined, attributes: Attributes = {}): string =>
  text == null ? '' : `${openTag(name, attributes)}${escapeText(text)}</${name}>`

/** Each piece of markup on a line of its own; absent ones are left out. */
export function lines(depth: number, pieces: (string | null | undefined)[]): string {
  const indent = '  '.repeat(depth)
  return pieces.map((piece) => (piece ? `${indent}${piece}\n` : '')).join('')
}
