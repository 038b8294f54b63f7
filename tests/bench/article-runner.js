// Runs one extractor over the pages whenever articles.js asks, and answers with the CPU time of all its threads.
const EXTRACTORS = {
  async Feedwright() {
    const { extractArticle } = await import('./out/extract-article.js')
    return (html) => extractArticle('https://gazette.example/news/story', html)
  },

  async Readability() {
    const [{ Readability }, { parseHTML }] = await Promise.all([import('@mozilla/readability'), import('linkedom')])
    return (html) => {
      try {
        return new Readability(parseHTML(html).document).parse()?.textContent
      } catch {
        // It throws on a few real pages, which count as pages without text.
        return ''
      }
    }
  },
}

const extract = await EXTRACTORS[process.argv[2]]()
let pages
process.on('message', (message) => {
  pages ??= message.pages
  const before = process.cpuUsage()
  const withText = pages.filter((html) => extract(html)?.trim()).length
  const { user, system } = process.cpuUsage(before)
  process.send({ msPerPage: (user + system) / 1000 / pages.length, withText })
})
