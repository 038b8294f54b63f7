// The floor: no parsing. It prints the end of each page.
import { download, forEachSite } from './loop.js'

await forEachSite(async (start) => {
  const front = await download(start)
  console.log(front.slice(-7))
  for (const [, path] of front.matchAll(/<h2><a href="([^"]+)"/g)) {
    console.log((await download(new URL(path, start))).slice(-7))
  }
})
