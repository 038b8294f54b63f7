import fc from 'fast-check'
import { Page } from '../../../src/main/page/page'

export const pageOf = (source: string, kind?: Page['kind']) => new Page('https://news.example/uk/', source, kind)

const name = fc.constantFrom(
  ...`html head body title p div span a b i h1 h2 ul ol li dl dd dt table tbody tr td th caption col colgroup form button
  select option optgroup pre br img image script style noscript template textarea iframe xmp svg math mtext mglyph desc
  foreignObject annotation-xml meta link object o:p x"y`.split(/\s+/),
)
const attribute = fc.constantFrom(
  ...['', '', '', ' class="teaser lead"', ' id=news', ' class="md:flex 1x"', ' href="/tides?a=1&amp;b"', ' src=a.png'],
  ...[' onclick="run()"', ' title="</style></textarea></title><img src=x onerror=run()>"', ' a"b=c', ' data-fw=7'],
  ...[" name='a\"b\\' content=c", ' encoding="text/html"', ' __proto__=x constructor=y'],
)
const scrap = fc.constantFrom(
  ...[
    'Tides',
    ' ',
    '\n',
    '&amp;',
    '&lt;img src=x onerror=run()&gt;',
    '<',
    '</',
    '>',
    '"',
    '<!--',
    '-->',
    '<!-- note -->',
  ],
  ...['<![CDATA[', ']]>', '<?pi?>', '<!doctype html>', '<!', '</>', '<a /', '</a ', '港', '\0'],
)

/** Markup of every kind, nested at random and often broken. */
export const soup = fc
  .array(
    fc.oneof(
      { weight: 4, arbitrary: fc.tuple(name, attribute).map(([tag, rest]) => `<${tag}${rest}>`) },
      { weight: 2, arbitrary: name.map((tag) => `</${tag}>`) },
      { weight: 1, arbitrary: name.map((tag) => `<${tag}/>`) },
      { weight: 3, arbitrary: scrap },
    ),
    { maxLength: 40, size: 'max' },
  )
  .map((parts) => parts.join(''))

export const SEEDED = { seed: 1, numRuns: 2000 }
