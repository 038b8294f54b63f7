import { decodeBuffer, getEncoding } from 'encoding-sniffer'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { decode, encodingOf } from '../../../src/main/page/encoding'

const part = fc.oneof(
  fc.uint8Array({ maxLength: 3 }),
  fc.nat(600).map((count) => Buffer.alloc(count, ' ')),
  fc
    .constantFrom(
      ...[
        '\ufeff',
        '“港😀”',
        '<meta charset=koi8-r>',
        '<meta charset="utf-8">',
        '<meta charset=nonsense>',
        '<!--',
        '-->',
      ],
      ...['<?xml version="1.0" encoding="windows-1251"?>', '<meta http-equiv=content-type content="a; charset=gbk">'],
    )
    .map((text) => Buffer.from(text)),
  fc.constant(Buffer.from([0xff, 0xfe])),
)
const label = fc.constantFrom(undefined, undefined, 'utf-8', 'shift_jis', 'nonsense')

test('gives the encoding and the text that reading all the bytes the plain way gives', () => {
  const property = fc.property(fc.array(part, { maxLength: 6 }), label, label, (parts, operators, servers) => {
    const bytes = Buffer.concat(parts)
    const options = {
      userEncoding: operators,
      transportLayerEncodingLabel: servers,
      maxBytes: 65_536,
      defaultEncoding: 'utf-8',
    }
    const encoding = encodingOf(bytes, operators, servers ?? null)
    expect([encoding, decode(bytes, encoding)]).toEqual([getEncoding(bytes, options), decodeBuffer(bytes, options)])
  })
  fc.assert(property, { seed: 1, numRuns: 1000 })
})
