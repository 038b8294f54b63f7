import { fork, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { RULES, STORIES_PER_SITE, storyOf } from './news-site.js'

export const here = (name) => join(import.meta.dirname, name)

export const CLI = resolve(process.env.INIT_CWD ?? '.', process.env.FEEDWRIGHT_CLI ?? here('../../../out/main/cli.js'))
const scratch = mkdtempSync(join(tmpdir(), 'feedwright-bench-'))
const children = new Set()
process.on('SIGINT', () => process.exit(130))
process.on('exit', () => {
  for (const child of children) child.kill()
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 })
})

export const newFolder = () => mkdtempSync(join(scratch, 'run-'))
export const linesOf = (stream) => createInterface({ input: stream })
export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1]

/** The start addresses of that many sites, which are served until this process ends. */
export async function startNewsWeb(siteCount) {
  const child = fork(here('news-web.js'), [String(siteCount)])
  const [starts] = await once(child, 'message')
  child.channel.unref()
  child.unref()
  return starts
}

export const node = (...args) => [process.execPath, '--require', here('usage.cjs'), ...args]
export const feedwright = (data, ...args) => node(CLI, '--data', data, '--delay', '0', ...args)

export function start([program, ...args]) {
  const env = { ...process.env, FEEDWRIGHT_LOOPBACK_ONLY: '1', no_proxy: '127.0.0.1' }
  const child = spawn(program, args, { cwd: newFolder(), env, stdio: ['ignore', 'pipe', 'pipe', 'pipe'] })
  children.add(child)
  return child.on('exit', () => children.delete(child))
}

/** Runs a command to its end. Gives `cpuMs` and `peakMb`, and hands over each line of its output. */
export async function run(command, onLine = () => {}) {
  const child = start(command)
  linesOf(child.stdout).on('line', onLine)
  const [errors, usage, [code]] = await Promise.all([text(child.stderr), text(child.stdio[3]), once(child, 'close')])
  if (code !== 0) throw new Error(`${command.join(' ').slice(0, 300)} ended with ${code}:\n${errors.slice(-2000)}`)
  return JSON.parse(usage)
}

/** A new data folder with a source for each site, none of them scanned yet. */
export async function addSources(starts, settings = '') {
  const [files, data] = [newFolder(), join(newFolder(), 'data')]
  mkdirSync(data)
  for (const [site, address] of starts.entries()) {
    const source = `title: Gazette ${site}
${settings}configurators:
  - path:
      - ${address}
      - css: ${RULES.link}
    structure:
      title: ${RULES.title}
      published: { css: ${RULES.date}, attr: datetime }
      content: ${RULES.content}
`
    writeFileSync(join(files, `gazette-${site}.yaml`), source)
  }
  await run(feedwright(data, 'add', files))
  return data
}

/** Takes a JSON line for each story, and throws unless every story came once, with its title, date and whole text. */
export function storyCheck(starts) {
  const sites = new Map(starts.map((address, site) => [address, site]))
  const right = new Set()
  let count = 0
  return {
    take(line) {
      const { link, title, published, content } = JSON.parse(line)
      const [, address, number] = /^(.*?\/)news\/(\d+)\//.exec(link) ?? []
      const story = storyOf(sites.get(address), Number(number))
      const isWhole = story.paragraphs.flat().every((words) => content?.includes(words))
      const isDated = Date.parse(published) === Date.parse(story.published)
      if (title === story.title && isDated && isWhole && !content.includes('More stories')) right.add(link)
      count++
    },
    finish(name) {
      const wanted = starts.length * STORIES_PER_SITE
      if (right.size !== wanted || count !== wanted)
        throw new Error(`${name} gave ${count} stories, ${right.size} of them right, in place of ${wanted}.`)
    },
  }
}

export async function checkStored(data, starts) {
  const check = storyCheck(starts)
  await run(feedwright(data, 'feed', '--format', 'jsonl', '--limit', 'all'), check.take)
  check.finish('Feedwright')
}

/** Prints a figure beside its target. A miss fails the run. */
export function judge(name, value, most, unit = '') {
  const isMet = value <= most
  if (!isMet) process.exitCode = 1
  console.log(`${isMet ? 'met   ' : 'MISSED'} ${name}: ${Number(value.toPrecision(3))}${unit} (at most ${most}${unit})`)
}
