import { expect, test } from 'vitest'
import { piecesOf, wholePage } from '../../../src/main/page/span'
import { fold, oneLine, textOf } from '../../../src/main/page/text'
import { pageOf } from './soup'

test.each([
  ['collapses spaces across tags', ' a \n <b> b</b>c <i></i> d ', 'a bc d'],
  ['puts a blank line between blocks', '<h1>a</h1>\n<div><p>b</p></div>c', 'a\n\nb\n\nc'],
  ['breaks at br, and at most twice', 'a <br> b<br><br><br>c', 'a\nb\n\nc'],
  ['gives items a line each', '<ul><li>a<li>b</ul>', 'a\nb'],
  ['gives rows a line each', '<table><tr><td>a<td>b<tr><td>c</table>', 'a b\nc'],
  ['keeps the spaces of pre', 'a<pre>b\n  <b>c</b></pre>', 'a\n\nb\n  c'],
  ['leaves out what is not read', '<title>t</title>a<script>s</script><style>s</style><button>x</button>b', 'ab'],
  ['drops invisible characters but keeps joiners', 'a&shy;b\u200b\u0007c\u200cd', 'abc\u200cd'],
])('textOf %s', (_name, source, expected) => {
  const page = pageOf(source)
  expect(textOf(piecesOf(page, wholePage(page)))).toBe(expected)
})

test.each([
  ['joins lines', ' a\n\tb\u00a0c ', 'a b c'],
  ['drops half a surrogate pair but keeps a whole one', '\ud83d😀', '😀'],
])('oneLine %s', (_name, text, expected) => {
  expect(oneLine(text)).toBe(expected)
})

test('fold keeps lower-case words alone', () => {
  expect(fold('«Ｔides» — ПОРТ, 24!')).toBe('tides порт 24')
})
