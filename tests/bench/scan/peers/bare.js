import { selectAll, selectOne } from 'css-select'
import { DomUtils, parseDocument } from 'htmlparser2'
import { download, forEachSite, rules } from './loop.js'

await forEachSite(async (start) => {
  for (const { attribs } of selectAll(rules.link, parseDocument(await download(start)))) {
    const link = new URL(attribs.href, start).href
    const page = parseDocument(await download(link))
    const title = DomUtils.textContent(selectOne(rules.title, page))
    const published = selectOne(rules.date, page).attribs.datetime
    const content = DomUtils.textContent(selectOne(rules.content, page))
    console.log(JSON.stringify({ link, title, published, content }))
  }
})
