import { expect, test } from 'vitest'
import {
  formatBytes,
  formatPublished,
  formatRelative,
  readableAddress,
  shortAddress,
} from '../../../src/renderer/common/format'

test.each([
  [1023, '1023 B'],
  [1536, '1.5 kB'],
  [2 * 1024 * 1024, '2.0 MB'],
])('formatBytes(%i)', (bytes, expected) => {
  expect(formatBytes(bytes)).toBe(expected)
})

test.each([
  ['keeps the offset of the site', '2025-10-22T18:25:00+01:00', '2025-10-22 18:25 +01:00'],
  ['names UTC', '2025-10-22T18:25:07.120Z', '2025-10-22 18:25 UTC'],
  ['leaves a day alone', '2025-10-22', '2025-10-22'],
])('formatPublished %s', (_name, iso, expected) => {
  expect(formatPublished(iso)).toBe(expected)
})

test.each([
  ['2025-01-01T11:59:30Z', 'just now'],
  ['2025-01-01T12:00:30Z', 'in a moment'],
  ['2025-01-01T12:29:50Z', 'in 30 min.'],
  ['2024-12-29T12:00:00Z', '3 days ago'],
])('formatRelative(%s)', (iso, expected) => {
  expect(formatRelative(iso, Date.parse('2025-01-01T12:00:00Z'))).toBe(expected)
})

test.each([
  ['drops the origin of the base', 'https://a.example/x?p=2', 'https://a.example/', '/x?p=2'],
  ['keeps another host', 'https://b.example/x', 'https://a.example/', 'b.example/x'],
  ['shows other scripts', 'https://a.example/%D0%BD%D0%BE%D0%B2', undefined, 'a.example/нов'],
  ['keeps escapes that are not UTF-8', 'https://a.example/%ED%EE%E2', undefined, 'a.example/%ED%EE%E2'],
])('shortAddress %s', (_name, address, base, expected) => {
  expect(shortAddress(address, base)).toBe(expected)
})

test.each([
  ['shows other scripts', '/%D0%BD%D0%BE%D0%B2?q=%E6%96%B0', '/нов?q=新'],
  ['keeps escaped ASCII', '/a%2Fb%20%25%D0%BD', '/a%2Fb%20%25н'],
  ['keeps what cannot be seen', '/%E2%80%AE%C2%A0', '/%E2%80%AE%C2%A0'],
  ['keeps escapes that are not UTF-8', '/%ED%EE%E2%C0%80', '/%ED%EE%E2%C0%80'],
])('readableAddress %s', (_name, path, expected) => {
  const address = `https://a.example${path}`
  expect(readableAddress(address)).toBe(`https://a.example${expected}`)
  expect(new URL(readableAddress(address)).href).toBe(address)
})
