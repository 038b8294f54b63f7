import { existsSync, readdirSync } from 'node:fs'
import { posix } from 'node:path'
import { expect, test } from 'vitest'
import { anchorsOf, PAGES, proseOf } from './manual'

const links = PAGES.flatMap((page) =>
  [
    ...proseOf(page)
      .replace(/`[^`\n]+`/g, '')
      .matchAll(/\]\(([^)]+)\)|\b(?:src|srcset)="([^"]+)"/g),
  ]
    .map(([, markdown, html]) => markdown ?? html)
    .filter((target) => !/^https?:/.test(target))
    .map((target) => {
      const [path, anchor] = target.split('#')
      return { page, file: path ? posix.join(posix.dirname(page), path) : page, anchor }
    }),
)

test('every relative link leads to a file, and to a heading of it', () => {
  expect(
    links.filter(({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor))),
  ).toEqual([])
})

test('the README leads to every page, and some page shows each picture', () => {
  const fromReadme = links.filter(({ page }) => page === 'README.md').map(({ file }) => file)
  expect(PAGES.filter((page) => page.startsWith('docs/') && !fromReadme.includes(page))).toEqual([])
  const pictures = readdirSync('docs/images').map((name) => `docs/images/${name}`)
  expect(pictures.filter((picture) => !links.some(({ file }) => file === picture))).toEqual([])
})
