import { emptyElement, lines, openTag, XML_DECLARATION } from './markup'

export interface OpmlFeed {
  title: string
  feedUrl: string
  siteUrl: string | null
  tags: string[]
}

/** Each feed stands once, in the folder of its first tag: readers subscribe to a repeated one twice. */
export function writeOpml(feeds: OpmlFeed[]): string {
  const folders = new Map<string | undefined, string[]>()
  for (const feed of new Map(feeds.map((each) => [each.feedUrl, each])).values()) {
    const outlines = folders.get(feed.tags[0]) ?? []
    outlines.push(outline(feed))
    folders.set(feed.tags[0], outlines)
  }
  const body = [...folders].map(([tag, outlines]) =>
    tag === undefined
      ? lines(2, outlines)
      : `    ${openTag('outline', { text: tag, title: tag })}\n${lines(3, outlines)}    </outline>\n`,
  )
  return `${XML_DECLARATION}<opml version="2.0">
  <head>
    <title>Feedwright feeds</title>
  </head>
  <body>
${body.join('')}  </body>
</opml>
`
}

function outline({ title, feedUrl, siteUrl, tags }: OpmlFeed): string {
  // Commas part the categories, and OPML has no escape for one.
  const category = tags.map((tag) => tag.replace(/, ?/g, ' ')).join(',') || null
  return emptyElement('outline', { type: 'rss', text: title, title, xmlUrl: feedUrl, htmlUrl: siteUrl, category })
}
