import { expect } from 'vitest'
import { builtCommand } from '../../../support/cli'
import { article, following, listing, serveSite, sourceText } from '../../../support/engine'
import { testRedis } from '../../../support/redis'

export const eventually = (read) => expect.poll(read, { timeout: 40_000 })

const words = (seed) => Array.from({ length: 60 }, (_, at) => ((seed * 7919 + at * 104_729) % 1_000_003).toString(36))

/** A process, with all that it has printed so far. */
export function watched({ child, exited, kill }) {
  const process = { exited, kill, stdout: '', stderr: '', signal: (name) => child.kill(name) }
  for (const name of ['stdout', 'stderr']) {
    child[name].on('data', (chunk) => {
      process[name] += chunk
    })
  }
  return process
}

/** A Redis and a data folder, with the means to start coordinators and workers on them as processes of their own. */
export async function fleet(redisOptions = {}) {
  const [cli, redis] = [builtCommand(), await testRedis(redisOptions)]
  const start = (...args) => watched(cli.start(...args, '--queue', redis.url))
  const titles = []
  /** `on` may answer a request in the site's place. */
  const hooks = { on: (_request, _response) => false }

  async function addSite(name, { stories = 12, settings = {}, more = {}, configurators = [following()] } = {}) {
    const links = Array.from({ length: stories }, (_, at) => [`/story/${1000 + at}`, `${name} story ${at}`])
    const pages = {
      '/': listing(...links),
      ...Object.fromEntries(
        links.map(([href, title], at) => [href, article(title, words(titles.length + at).join(' '))]),
      ),
    }
    const hooked = Object.entries(pages).map(([path, body]) => [path, (...call) => hooks.on(...call) || body])
    const site = await serveSite({ ...Object.fromEntries(hooked), ...more })
    titles.push(...links.map(([, title]) => title))
    const added = await cli.run('add', cli.file(`${name}.yaml`, sourceText(site.origin, configurators, settings)))
    expect(added).toMatchObject({ code: 0 })
    return site
  }

  async function worker(...args) {
    const started = start('worker', ...(args.length > 0 ? args : ['--no-browser']))
    await eventually(() => started.stderr).toContain('"running"')
    return started
  }

  /** By each source's own feed, where a repeat could not pass for a copy. */
  async function expectEveryItemOnce() {
    const feeds = await Promise.all((await cli.lines('list')).map(({ id }) => cli.lines('feed', id, '--limit', 'all')))
    expect(
      feeds
        .flat()
        .map(({ title }) => title)
        .sort(),
    ).toEqual(titles.toSorted())
  }

  return { cli, redis, hooks, titles, start, addSite, worker, expectEveryItemOnce }
}

/** Leaves one request unanswered, and resolves to its address then. */
export const holdRequest = (hooks, isTheOne) =>
  new Promise((resolve) => {
    hooks.on = ({ headers, url }, response) => {
      if (!isTheOne(headers.host + url)) return
      hooks.on = () => false
      response.writeHead(200, { 'content-type': 'text/html' }).flushHeaders()
      resolve(headers.host + url)
    }
  })

export const holdNextStory = (hooks) => holdRequest(hooks, (address) => address.endsWith('/story/1002'))
