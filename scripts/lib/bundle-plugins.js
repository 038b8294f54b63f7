// Each makes a library cheaper to load. If a new version moves the file that one names, the library is bundled as it is.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

const BUCKETS = 8191

function bucketOf(ngram, buckets) {
  let bucket = 0
  for (let at = 0; at < ngram.length; at++) bucket = (bucket * 257 + ngram.charCodeAt(at)) % buckets
  return bucket
}

/**
 * The language detector's table is a literal of 50,000 objects, which takes 0.2 s and 60 MB to load. Here it is a few
 * thousand strings, with a line for each n-gram that is parsed when it is looked up.
 */
export const compactLanguageTable = {
  name: 'compact-language-table',
  async load(id) {
    if (!id.endsWith('/eld/src/ngrams/extrasmall.js')) return null
    const { ngrams, ...rest } = (await import(pathToFileURL(id).href)).ngramsData
    const buckets = Array(BUCKETS).fill('\n')
    for (const [ngram, scores] of Object.entries(ngrams))
      buckets[bucketOf(ngram, BUCKETS)] += `${ngram}\t${JSON.stringify(scores)}\n`
    return String.raw`const buckets = ${JSON.stringify(buckets)}
      function get(_, ngram) {
        const lines = buckets[(${bucketOf})(ngram, ${BUCKETS})]
        const at = lines.indexOf('\n' + ngram + '\t')
        if (at >= 0) return JSON.parse(lines.slice(at + ngram.length + 2, lines.indexOf('\n', at + 1)))
      }
      export const ngramsData = { ...${JSON.stringify(rest)}, ngrams: new Proxy({}, { get }) }`
  },
}

/**
 * The stemmer's own loader compiles its WebAssembly on import, and loads Node's `fetch` on the way: 70 ms and 10 MB in
 * every thread. This one is bundled, and waits for the first word.
 */
export const lazyStemmer = {
  name: 'lazy-stemmer',
  load(id) {
    if (!id.endsWith('/multilingual-stemmer/dist/wasm.js')) return null
    return `import { initSync, Languages, Stemmer as Loaded } from './browser/index.js'
      function Stemmer(language) {
        initSync({ module: Buffer.from('${readFileSync(join(id, '../browser/index_bg.wasm'), 'base64')}', 'base64') })
        return new Loaded(language)
      }
      export { Languages, Stemmer }`
  },
}
