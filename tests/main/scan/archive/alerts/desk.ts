import { StoredFeed } from '../../../../../src/main/publish/stored-feed'
import { deliverNow } from '../../../../../src/main/scan/archive/alerts/alerter'
import { saveSearch } from '../../../../../src/main/scan/archive/alerts/saved-searches'
import { scanSource } from '../../../../../src/main/scan/scan-source'
import { findSource, saveDraft } from '../../../../../src/main/scan/sources/catalogue'
import { serveSite, sourceText, testEngine } from '../../../../support/engine'
import { startWebhook } from '../../../../support/receivers'

const STRUCTURE = { items: 'li', title: 'b', content: 'p', link: { css: 'a', attr: 'href' } }

/** An engine, a site of notice boards, and a webhook. */
export async function startDesk(folder?) {
  const pages = {}
  const [engine, site, hook] = await Promise.all([testEngine({ folder }), serveSite(pages), startWebhook()])
  const { store } = engine
  const webhook = { kind: 'webhook', url: hook.url }
  const failures = []

  async function source(id, configurators, settings = {}) {
    const text = sourceText(site.origin, configurators, settings)
    await saveDraft(engine, { id, text, baseRevision: store.sources.byId(id)?.revision ?? null })
    const { key } = findSource(store, id)
    return (options = {}) => scanSource(engine, key, options)
  }

  /** A source that has had its first scan. A notice is a title, or a title and a text. */
  async function board(id, ...first) {
    const notices = []
    const path = `/${id}/`
    const save = (settings) => source(id, { path: [path], structure: STRUCTURE }, settings)
    const scan = await save()
    pages[path] = () =>
      notices
        .map(
          ([title, text = `${title}, it says.`], at) =>
            `<li><b>${title}</b><p>${text}</p><a href="${at}">more</a></li>`,
        )
        .reverse()
        .join('')
    function post(...more) {
      notices.push(...more.map((notice) => [notice].flat()))
      return scan()
    }
    await post(...first)
    return { post, scan, save, notices, path }
  }

  const deliver = () => deliverNow(engine, (problem) => failures.push(problem))
  const items = ({ key }, query = {}) => new StoredFeed(store, { search: key }, query).items()
  return {
    engine,
    store,
    pages,
    hook,
    webhook,
    failures,
    source,
    board,
    deliver,
    items,
    feed: (search, query) => items(search, query).map(({ title }) => title),
    save: (text, more = {}) =>
      saveSearch(engine, { name: 'Ferries', query: { text }, channels: [webhook], digest: null, ...more }),
    /** The titles in each message that the webhook gets now. */
    async alerts() {
      await deliver()
      return hook.taken.splice(0).map((body) => body.items?.map(({ title }) => title) ?? body.subject)
    },
  }
}
