import { CheerioCrawler, Configuration, LogLevel, log } from '@crawlee/cheerio'

const { starts, rules } = JSON.parse(process.argv[2])
log.setLevel(LogLevel.OFF)

async function requestHandler({ $, request, enqueueLinks }) {
  if (request.label !== 'story') {
    await enqueueLinks({ selector: rules.link, label: 'story' })
    return
  }
  const [title, published, content] = [$(rules.title).text(), $(rules.date).attr('datetime'), $(rules.content).text()]
  console.log(JSON.stringify({ link: request.url, title, published, content }))
}

// Tuned, it is spared all that this job does not need: sessions, cookies, a queue on disk and finding its own pace.
const TUNED = { minConcurrency: 16, maxConcurrency: 16, useSessionPool: false, persistCookiesPerSession: false }
const isTuned = process.argv[3] === 'tuned'

await new CheerioCrawler(
  { requestHandler, ...(isTuned && TUNED) },
  new Configuration({ persistStorage: !isTuned }),
).run(starts)
