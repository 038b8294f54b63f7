import { reply } from './engine'

const elements = (values) =>
  Object.entries(values)
    .flatMap(([name, value]) => (value === undefined ? [] : `<${name}>${value}</${name}>`))
    .join('')

/** An entry is its XML, or its elements by name. */
export const rss = (entries, head = '') =>
  `<?xml version="1.0"?><rss version="2.0"><channel><title>Harbour Gazette</title>${head}${entries
    .map((entry) => `<item>${typeof entry === 'string' ? entry : elements(entry)}</item>`)
    .join('\n')}</channel></rss>`

export const atom = (entries, head = '') =>
  `<feed xmlns="http://www.w3.org/2005/Atom"><title>Harbour Gazette</title>${head}${entries
    .map((entry) => `<entry>${entry}</entry>`)
    .join('\n')}</feed>`

const sitemapOf = (root, name) => (rows) =>
  `<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${rows
    .map(([loc, lastmod]) => `<${name}>${elements({ loc, lastmod })}</${name}>`)
    .join('\n')}</${root}>`

/** Rows of `[address, lastmod]`. */
export const sitemap = sitemapOf('urlset', 'url')
export const sitemapIndex = sitemapOf('sitemapindex', 'sitemap')

/** Answers 304 while the body is the one that the client has. */
export const withEtag = (body) => (request, response) => {
  const etag = `"${body.length}"`
  const isKnown = request.headers['if-none-match'] === etag
  reply(isKnown ? 304 : 200, { etag, 'content-type': 'text/xml' }, isKnown ? '' : body)(request, response)
}

export const AS_IT_IS = { path: ['/feed'], structure: { feed: true } }
export const FULL_TEXT = { path: ['/feed', { feed: true }] }

/** Paragraphs that no other seed has. */
export const prose = (seed, paragraphs = 4) =>
  Array.from({ length: paragraphs }, (_, at) => {
    const words = Array.from({ length: 40 }, (_, n) => `${seed}${(at * 40 + n).toString(26)}`)
    return `<p>${words.join(' ')}, and that was the end of it.</p>`
  }).join('')

export const articlePage = (title, seed, head = '') =>
  `<!doctype html><html><head><title>${title}</title>${head}</head><body><article><h1>${title}</h1>${prose(seed)}</article></body></html>`
