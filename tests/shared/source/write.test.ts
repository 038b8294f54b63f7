import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readSource } from '../../../src/shared/source/read'
import { inert, writeSource } from '../../../src/shared/source/write'

test('a source is laid out with its selectors in single quotes', () => {
  const structure = { title: '#headline', content: { css: '.story', remove: ['.share'] } }
  const source = {
    language: 'en',
    configurators: [{ path: ['https://quay.example/', { links: '/\\d+$', pages: 2, next: '.older' }], structure }],
  }
  expect(writeSource(source, ['Tried.'])).toBe(`# Tried.
language: en
configurators:
  - path:
      - 'https://quay.example/'
      - links: '/\\d+$'
        pages: 2
        next: '.older'
    structure:
      title: '#headline'
      content: { css: '.story', remove: [ '.share' ] }
`)
})

test('whatever a site says stays inside its value or its comment', () => {
  const piece = fc.constantFrom(
    '\n',
    '\r',
    '\u0085',
    '\u2028',
    '\u202e',
    "'",
    '"',
    '’',
    ' #',
    ': ',
    '$',
    '{A}',
    '\\',
    '\t',
    '\u00a0',
    '---',
  )
  const words = fc.array(fc.oneof(piece, fc.string({ unit: 'binary' }))).map((pieces) => `a${pieces.join('')}`)
  fc.assert(
    fc.property(words, words, (title, comment) => {
      const source = { title: inert(title), configurators: [{ path: ['https://quay.example/'] }] }
      const text = writeSource(source, [comment])
      expect(readSource(text)).toEqual({ ok: true, source })
      expect(text).not.toContain('${')
    }),
    { seed: 3, numRuns: 300 },
  )
})
