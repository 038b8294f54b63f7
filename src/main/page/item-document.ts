import { escapeUTF8 } from 'entities/escape'

const LIGHT = 'color-scheme:light;--text:#24292f;--quiet:#5c6570;--link:#1864ab;--rule:#0002;--tint:#0000000a'
const DARK = 'color-scheme:dark;--text:#d5d8dc;--quiet:#9aa1a9;--link:#74c0fc;--rule:#fff3;--tint:#ffffff10'

const STYLE = `
body{max-width:42em;margin:0 auto;padding:12px 16px 32px;color:var(--text);overflow-wrap:break-word;
  font:16px/1.6 Charter,"Iowan Old Style",Cambria,Georgia,serif}
body>:first-child{margin-top:0}
h1,h2,h3,h4,h5,h6,figcaption,table{font-family:system-ui,sans-serif}
h1,h2,h3,h4,h5,h6{margin:1.4em 0 .5em;font-size:1em;line-height:1.25}
h1{font-size:1.5em}h2{font-size:1.25em}h3{font-size:1.1em}
a{color:var(--link);text-underline-offset:.15em}
img,video{max-width:100%;height:auto}
figure{margin:1.2em 0}
figcaption{margin-top:.4em;font-size:.85em;color:var(--quiet)}
blockquote{margin:1em 0;padding-inline-start:1em;border-inline-start:3px solid var(--rule);color:var(--quiet)}
pre,code{font:.875rem/1.5 ui-monospace,monospace}
pre{padding:.75em 1em;border-radius:4px;background:var(--tint);overflow-x:auto}
table{display:block;overflow-x:auto;border-collapse:collapse;font-size:.9em}
th,td{padding:.35em .7em;border:1px solid var(--rule);text-align:start}
th{background:var(--tint)}
hr{margin:1.5em 0;border:0;border-top:1px solid var(--rule)}`

/** A reading page around an item's content, with no background of its own. Show it only through `previewOf`. */
export function itemDocument(contentHtml: string, options: { dark: boolean; language: string | null }): string {
  const lang = options.language ? ` lang="${escapeUTF8(options.language)}"` : ''
  const style = `:root{${options.dark ? DARK : LIGHT}}${STYLE}`
  return `<!doctype html><html${lang}><head><style>${style}</style></head><body dir="auto">${contentHtml}</body></html>`
}
