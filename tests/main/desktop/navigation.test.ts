import { expect, test } from 'vitest'
import { isWebAddress, staysInWorkbench } from '../../../src/main/desktop/navigation'

test.each([
  ['https://news.example/', true],
  ['HTTP://news.example/', true],
  ['file:///notes.txt', false],
  ['mailto:desk@news.example', false],
  ['not an address', false],
])('isWebAddress(%s) is %s', (url, expected) => {
  expect(isWebAddress(url)).toBe(expected)
})

test.each([
  ['a page of the workbench', 'http://127.0.0.1:4000/preview/key/', false, true],
  ['a download that the page made', 'blob:http://127.0.0.1:4000/1b2c', true, true],
  ['a frame that the page wrote', 'about:srcdoc', false, true],
  ['an empty window', 'about:blank', true, false],
  ['another port', 'http://127.0.0.1:40001/', true, false],
  ['a site in a frame', 'https://news.example/', false, false],
  ['a dropped file', 'file:///source.yaml', true, false],
])('staysInWorkbench: %s', (_name, url, isMainFrame, expected) => {
  expect(staysInWorkbench(url, 'http://127.0.0.1:4000/#token=t', isMainFrame)).toBe(expected)
})
