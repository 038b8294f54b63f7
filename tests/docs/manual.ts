import { readdirSync, readFileSync } from 'node:fs'

const FENCE = /^ *```(\w*)\n(.*?)^ *```$/gms
const HEADING = /^#+ (.+)$/gm

export const PAGES = ['.', 'docs'].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.md'))
    .map((name) => (folder === '.' ? name : `${folder}/${name}`)),
)

const read = (page) => readFileSync(page, 'utf8').replaceAll('\r\n', '\n')

/** A page without its blocks of code, where `#` begins a comment. */
export const proseOf = (page) => read(page).replace(FENCE, '')

/** As GitHub makes them. */
export const anchorsOf = (page) =>
  [...proseOf(page).matchAll(HEADING)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  )

export const blocksOf = (page) => [...read(page).matchAll(FENCE)].map(([, language, text]) => ({ language, text }))
