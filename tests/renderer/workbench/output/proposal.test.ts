import { expect, test } from 'vitest'
import { proposalFor } from '../../../../src/renderer/workbench/output/proposal'

const links = (selector, paths) => paths.map((path) => ({ selector, url: `https://a.example${path}` }))
const STORIES = links('h2 a', ['/sea-wall-is-approved', '/herring-are-back', '/tides'])
const MENU = links('nav a', ['/about', '/contact'])

test('two headlines take the rest of their list, and not the menu', () => {
  const { taken } = proposalFor(STORIES.slice(0, 2), [...MENU, ...STORIES])
  expect([...taken]).toEqual(STORIES.map(({ url }) => url))
})

test('a link that is no web page has no mask', () => {
  expect(proposalFor([{ selector: 'a', url: 'mailto:desk@a.example' }], STORIES)).toBeNull()
})
