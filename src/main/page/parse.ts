import { asksForQuirks, doctypeOf } from './doctype'
import { HtmlTreeBuilder } from './html-tree-builder'
import type { Tree } from './nodes'
import { Tokeniser } from './tokeniser'
import { XmlTreeBuilder } from './xml-tree-builder'

export { decodeAttribute, decodeText } from './tokeniser'

export function parseMarkup(source: string, isXml = false): Tree {
  const { length } = source
  const builder = isXml ? new XmlTreeBuilder(length) : new HtmlTreeBuilder(length, asksForQuirks(doctypeOf(source)))
  new Tokeniser(source, builder, isXml).run()
  return builder.finish()
}

/** Plain text is one run of preformatted text, so that every kind of rule can work on it. */
export function parsePlainText(source: string): Tree {
  const builder = new HtmlTreeBuilder(source.length)
  builder.openTag('plaintext', {}, 0, 0, false)
  builder.text(source, 0, source.length)
  return builder.finish()
}
