import fc from 'fast-check'
import { Tokenizer } from 'htmlparser2'
import { expect, test } from 'vitest'
import { decodeAttribute, Tokeniser } from '../../../src/main/page/tokeniser'
import { SEEDED } from './soup'

/** A builder that only lists what it is told, with neighbouring texts joined. */
function recorder(source, isInXml) {
  const tokens = []
  return {
    tokens,
    isInXml,
    openTag: (name, attribs, _start, end, closesItself) => tokens.push({ name, attribs, end, closesItself }),
    closeTag: (closes) => tokens.push({ closes }),
    comment: (comment) => tokens.push({ comment }),
    text(_data, start, end) {
      const text = (tokens.at(-1)?.text ? tokens.pop().text : '') + source.slice(start, end)
      if (text) tokens.push({ text })
    },
  }
}

function ourTokens(source, isXml = false) {
  const told = recorder(source, isXml)
  new Tokeniser(source, told, isXml).run()
  return told.tokens
}

function libraryTokens(source, xmlMode) {
  const told = recorder(source, xmlMode)
  const nameAt = (start, end) => (xmlMode ? source.slice(start, end) : source.slice(start, end).toLowerCase())
  let [tag, attribs, name, value] = ['', {}, '', '']
  const listeners = {
    onopentagname: (start, end) => ([tag, attribs] = [nameAt(start, end), {}]),
    onattribname: (start, end) => ([name, value] = [nameAt(start, end), '']),
    onattribdata: (start, end) => (value += source.slice(start, end)),
    onattribend: () => (attribs[name] ??= decodeAttribute(value)),
    onopentagend: (last) => told.openTag(tag, attribs, 0, last + 1, false),
    onselfclosingtag: (last) => told.openTag(tag, attribs, 0, last + 1, true),
    onclosetag: (start, end) => told.closeTag(nameAt(start, end)),
    ontext: (start, end) => told.text('', start, end),
    oncomment: (start, last, closing) => told.comment(source.slice(start, last - closing)),
  }
  const tokenizer = new Tokenizer(
    { xmlMode, decodeEntities: false },
    new Proxy(listeners, { get: (known, event) => known[event] ?? (() => {}) }),
  )
  tokenizer.write(source)
  tokenizer.end()
  return told.tokens
}

const SCRAPS = `<|</|>|/|=|"|'| |\n|a|B|港|-|!|?|<a |<B |<!--|-->|<?|?>|<!doctype|&amp;|<title>|</title|<style>|</STYLE`
const CLOSE_ALL = `-->'"></style></title>?><i>`

test.each([
  ['HTML', false],
  ['XML', true],
])('cuts any %s that ends properly as htmlparser2 does', (_name, isXml) => {
  const scraps = fc.array(fc.constantFrom(...SCRAPS.split('|')), { maxLength: 14, size: 'max' })
  const property = fc.property(scraps, (parts) => {
    const source = parts.join('') + CLOSE_ALL
    // Neither is XML, and the library reads them in ways of its own.
    fc.pre(!isXml || !/(?:<|--)!>/.test(source))
    expect(ourTokens(source, isXml)).toEqual(libraryTokens(source, isXml))
  })
  fc.assert(property, SEEDED)
})

test.each([
  ['a tag’s name', 'a<scri', [{ text: 'a' }]],
  ['an attribute', 'a<p class="b', [{ text: 'a' }]],
  ['a closing tag', 'a</p', [{ text: 'a' }]],
  ['a comment', '<!--a--', [{ comment: 'a' }]],
  ['a lone mark', 'a<', [{ text: 'a<' }]],
])('ends as a browser does on a page cut off in %s', (_name, source, expected) => {
  expect(ourTokens(source)).toEqual(expected)
})
