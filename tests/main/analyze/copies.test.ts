import fc from 'fast-check'
import { expect, test } from 'vitest'
import { align } from '../../../src/main/analyze/copies/alignment'
import { printOf } from '../../../src/main/analyze/copies/print'
import { isSameText } from '../../../src/main/analyze/copies/same-text'
import { wordingOf } from '../../../src/main/analyze/wording'
import { wordsOf } from '../../../src/main/analyze/words'
import { DAY_MS } from '../../../src/shared/duration'
import { ARTICLES, FERRY_RETOLD, told } from '../../support/articles'

function printed({ title = '', text, source, timeMs = 0, language = 'en' }) {
  const [head, body] = [title, text].map((each) => ({ text: each, words: wordsOf(each) }))
  return { ...printOf(wordingOf(head, body, language), text), source, timeMs }
}

const { ferry, bridge, orchard } = ARTICLES
const original = told(ferry)
const notice = (name, number, title = 'Planning notice') => ({
  title,
  text: `${name} has applied to turn the shop at ${number} Quay Street into a flat, and the plans may be seen at the town hall for three weeks.`,
})
const weather = (town, high, wind) => ({
  title: `Weather for ${town}`,
  text: `The day in ${town} will start with patches of mist, which should clear before the morning is out. Sunny spells follow, with a high of ${high} degrees and a small chance of a shower over the hills in the afternoon. The wind will come from the west at ${wind} knots and ease toward the evening. The night stays dry and mostly clear, so gardeners may want to cover tender plants. The outlook for the rest of the week is changeable, with rain arriving from the sea and milder air behind it. Pollen is low and the air is clean.`,
})
const FOOTER = told(bridge).text
const CHINESE =
  '岛上的渡轮经过三个月的维修，将于下周恢复运营。工程师在船坞更换了两根螺旋桨轴，试航情况良好。居民此前只能依靠一艘小艇出行，农民无法把羊送到市场。港口管理部门支付了维修费用，并希望向驳船的主人追回大部分损失。'

test.each([
  ['the same text', original, original],
  ['a new headline', original, { ...original, title: 'Back on the water at last' }],
  ['a paragraph added', original, told(ferry, (all) => all.toSpliced(2, 0, orchard.paragraphs[1]))],
  ['the lead dropped', original, told(ferry, (all) => all.slice(1))],
  ['a paragraph moved', original, told(ferry, ([a, b, ...rest]) => [a, ...rest, b])],
  ['a credit', original, told(ferry, (all) => [`PENWICK (Newswire) - ${all[0]}`, ...all.slice(1), 'Source: Newswire'])],
  [
    'all of them',
    original,
    { ...told(ferry, (all) => [...all.slice(1), orchard.paragraphs[1], '(npa)']), title: 'Afloat' },
  ],
  [
    'house style',
    original,
    { ...original, text: original.text.replace('said that', 'told us').replace('harbour', 'harbor').toUpperCase() },
  ],
  ['a repeat within one source', original, { ...original, source: 1 }],
  ['a notice word for word', notice('Ann Rowe', 12), notice('Ann Rowe', 12)],
  [
    'a notice under two credits',
    ...['(NPA) - ', 'PENWICK (Newswire) - '].map((credit) => ({ text: credit + notice('Ann Rowe', 12).text })),
  ],
  [
    'Chinese with a credit',
    { title: '渡轮恢复运营', text: CHINESE, language: 'zh' },
    { title: '好消息', text: `本报讯 ${CHINESE}`, language: 'zh' },
  ],
])('copies: %s', (_, a, b) => {
  const [first, second] = [printed({ source: 1, ...a }), printed({ source: 2, ...b })]
  expect([isSameText(first, second), isSameText(second, first)]).toEqual([true, true])
  expect(first.marks.some((mark) => second.marks.includes(mark))).toBe(true)
})

test.each([
  ['another article on the event', original, FERRY_RETOLD[0]],
  ['a notice with another name', notice('Ann Rowe', 12), notice('Ben Carne', 12)],
  ['a notice with another number', notice('Ann Rowe', 12), notice('Ann Rowe', 14)],
  ['a notice with one more number', notice('Ann Rowe', 12), notice('Ann Rowe', '12 and 14')],
  [
    'a notice with another number in its headline',
    notice('Ann Rowe', 12, 'Planning notice 41'),
    notice('Ann Rowe', 12, 'Planning notice 42'),
  ],
  ['a notice given again a month later', notice('Ann Rowe', 12), { ...notice('Ann Rowe', 12), timeMs: 30 * DAY_MS }],
  [
    'a Chinese notice with another name',
    ...['王伟', '李娜'].map((name) => ({
      text: `根据有关规定，${name}同志被任命为港口管理局局长，任命自公布之日起生效。`,
      language: 'zh',
    })),
  ],
  ['a form for another town', weather('Penwick', 14, 10), weather('Lynmouth', 14, 10)],
  ['a form for another day', weather('Penwick', 14, 10), weather('Penwick', 9, 25)],
  [
    'two issues of a series',
    ...['3.1', '3.2'].map((version, at) => ({
      title: `Ferry timetable ${version} released`,
      text: `${original.text}\n\n${orchard.paragraphs[at]}`,
    })),
  ],
  [
    'two posts above one footer',
    ...[ferry, orchard].map(({ title, paragraphs }) => ({ title, text: `${paragraphs[0]}\n\n${FOOTER}` })),
  ],
  ['two headlines above one paywall', ...[ferry, orchard].map(({ title }) => ({ title, text: FOOTER }))],
  ['a teaser and its article', original, told(ferry, (all) => all.slice(0, 1))],
  [
    'a teaser and an article that quotes it',
    told(ferry, (all) => all.slice(0, 1)),
    told(bridge, (all) => [...all, ferry.paragraphs[0]]),
  ],
  ['a few words', { text: 'Read more here' }, { text: 'Read more here' }],
])('not copies: %s', (_, a, b) => {
  const [first, second] = [printed({ source: 1, ...a }), printed({ source: 2, ...b })]
  expect([isSameText(first, second), isSameText(second, first)]).toEqual([false, false])
})

test('an alignment accounts for every word of both texts, once', () => {
  const text = fc
    .array(fc.integer({ min: 0, max: 2 }), { maxLength: 80, size: 'max' })
    .map((words) => Uint16Array.from(words, (word) => word << 2))
  fc.assert(
    fc.property(text, text, (a, b) => {
      const { runs, gaps } = align(a, b)
      const lengthOf = (side) => [...runs, ...gaps.map((gap) => gap[side])].reduce((sum, { length }) => sum + length, 0)
      expect([lengthOf('a'), lengthOf('b')]).toEqual([a.length, b.length])
    }),
    { seed: 1 },
  )
})
