// Scores the built command line's language and copy detection on saved UTF-8 articles (.html or .html.gz).
// After the project's build, in tests/bench: npm run analysis -- FOLDER [SEED]
// A page's language is that of its entry in a truth.json beside it ({ pages: [{ file, language }] }), else its declared one.
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { basename, dirname, join, resolve } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { feedwright, newFolder, run } from '../scan/harness.js'
import { COPY_KINDS, copyOf, dice, LOOKALIKES } from './copies.js'

const [given, seed = '1'] = process.argv.slice(2)
if (!given) throw new Error('Name a folder of saved articles.')
const folder = resolve(process.env.INIT_CWD ?? '.', given)
const random = dice(Number(seed))
const baseOf = (tag) =>
  tag
    ?.toLowerCase()
    .split(/[-_]/)[0]
    .replace(/^n[bn]$/, 'no')

function judge(name, right, all, least) {
  if (right < least * all) process.exitCode = 1
  console.log(`${right < least * all ? 'MISSED' : 'met   '} ${name}: ${(right / all).toFixed(3)} (${right} of ${all})`)
}

async function jsonLines(data, ...args) {
  const rows = []
  await run(feedwright(data, ...args), (line) => rows.push(JSON.parse(line)))
  return rows
}

function savedPage(name) {
  const bytes = readFileSync(join(folder, name))
  const html = String(name.endsWith('.gz') ? gunzipSync(bytes) : bytes)
  const truth = join(folder, dirname(name), 'truth.json')
  const entry = existsSync(truth) && JSON.parse(readFileSync(truth)).pages.find(({ file }) => file === basename(name))
  return { name, html, language: baseOf(entry?.language ?? /<html[^>]*\slang=["']?([\w-]+)/i.exec(html)?.[1] ?? 'en') }
}

async function extracted(pages, edit) {
  const scratch = newFolder()
  const files = pages.map((_, at) => join(scratch, `${at}.html`))
  for (const [at, page] of pages.entries()) writeFileSync(files[at], edit(page))
  const items = await jsonLines(scratch, 'extract', '--encoding', 'utf-8', ...files)
  return files.map((file) => items.find(({ page }) => page === file))
}

const names = readdirSync(folder, { recursive: true }).filter((name) => /\.html?(\.gz)?$/.test(name))
const pages = names.sort().map(savedPage)
const undeclared = (html) => html.replace(/<html[^>]*>/gi, (tag) => tag.replace(/\s(?:xml:)?lang=/gi, ' data-was='))
const DECLARATIONS = {
  'as declared': ({ html }) => html,
  'with no declaration': ({ html }) => undeclared(html),
  'with a wrong one': ({ html, language }) =>
    undeclared(html).replace(/<html/i, `<html lang="${language === 'en' ? 'de' : 'en'}"`),
}
let items
for (const [name, edit] of Object.entries(DECLARATIONS)) {
  const found = await extracted(pages, edit)
  items ??= found
  const wrong = pages.filter(({ language }, at) => baseOf(found[at]?.language) !== language)
  judge(`Language ${name}`, pages.length - wrong.length, pages.length, 0.97)
  for (const page of wrong) console.log(`         ${page.name}: ${found[pages.indexOf(page)]?.language}`)
}

// The same article may have been saved twice.
const articles = [...new Map(items.filter((item) => item?.text).map((item) => [item.title, item])).values()].map(
  ({ title, text, language }) => ({ title, language: baseOf(language), paragraphs: text.split(/\n+/) }),
)
function otherThan(article) {
  const others = articles.filter((each) => each !== article)
  const kin = others.filter(({ language }) => language === article.language)
  const pool = kin.length > 0 ? kin : others
  return pool[random(pool.length)]
}

// A source for each kind of text. The originals are the earliest, and are scanned in the middle.
const lists = Object.fromEntries([
  ...COPY_KINDS.map((kind) => [
    kind,
    articles.map((article, at) => ({ ...copyOf(article, kind, () => otherThan(article), random), family: at })),
  ]),
  ...Object.entries(LOOKALIKES).flatMap(([kind, make]) =>
    [0, 1].map((half) => [`${kind} ${half}`, articles.map(make).filter((_, at) => at % 2 === half)]),
  ),
  ['originals', articles.map((article, at) => ({ ...article, family: at }))],
])
const kinds = Object.keys(lists)
  .slice(0, -1)
  .toSpliced(COPY_KINDS.length / 2, 0, 'originals')
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')
const message =
  (kind) =>
  ({ title, paragraphs }, at) => {
    const published = new Date(Date.UTC(2026, 2, 5, kind === 'originals' ? 8 : 9, 0, at)).toISOString()
    const body = paragraphs.map((text) => `<p>${escaped(text)}</p>`).join('')
    return `<article><h2><a href="/${kinds.indexOf(kind)}/${at}">${escaped(title)}</a></h2><time>${published}</time><div>${body}</div></article>`
  }
const server = createServer((request, response) => {
  const kind = kinds[request.url.slice(1)]
  response.writeHead(kind ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' })
  response.end(kind && lists[kind].map(message(kind)).join('\n'))
}).listen(0, '127.0.0.1')
await once(server, 'listening')

const [data, files] = [newFolder(), newFolder()]
const structure = { items: 'article', title: 'h2', published: 'time', content: 'div' }
for (const at of kinds.keys()) {
  const path = [`http://127.0.0.1:${server.address().port}/${at}`]
  writeFileSync(join(files, `list-${at}.yaml`), JSON.stringify({ configurators: [{ path, structure }] }))
}
await run(feedwright(data, 'add', files))
const stored = []
for (const at of kinds.keys()) await run(feedwright(data, 'scan', `list-${at}`))
for (const [at, kind] of kinds.entries()) {
  for (const item of await jsonLines(data, 'feed', `list-${at}`, '--format', 'jsonl', '--limit', 'all'))
    stored.push({ ...item, kind, family: lists[kind][item.link.split('/').at(-1)].family ?? item.id })
}
server.close()

const pairsBy = (keyOf) => {
  const sizes = new Map()
  for (const item of stored) sizes.set(keyOf(item), (sizes.get(keyOf(item)) ?? 0) + 1)
  return [...sizes.values()].reduce((sum, size) => sum + (size * (size - 1)) / 2, 0)
}
const groupOf = (item) => item.copyOf ?? item.id
const rightPairs = pairsBy((item) => `${groupOf(item)} ${item.family}`)
judge('Precision of pairs of copies', rightPairs, pairsBy(groupOf), 0.99)
judge(
  'Recall of pairs of copies',
  rightPairs,
  pairsBy((item) => item.family),
  0.95,
)

const byId = new Map(stored.map((item) => [item.id, item]))
for (const kind of kinds) {
  const own = stored.filter((item) => item.kind === kind)
  const isRight = ({ copyOf, family }) =>
    COPY_KINDS.includes(kind) ? byId.get(copyOf)?.kind === 'originals' && byId.get(copyOf).family === family : !copyOf
  console.log(`  ${kind.padEnd(32)} ${own.filter(isRight).length} of ${own.length} have the right copyOf`)
}
