import { expect, test } from 'vitest'
import { choicesFor, commandEntry, sourceEntry } from '../../../../src/renderer/app/palette/choices'

const TITLES = {
  daily: 'Daily Monitor',
  demon: 'Demonitoring',
  mon: 'Été à Montréal',
  ves: 'Весёлые Новости',
  mina: 'صَحيفة الميناء',
  minato: '港町新聞ＮＥＴ',
  hangang: '한강일보',
}
const ENTRIES = [
  commandEntry({ label: 'Monitor' }),
  commandEntry({ label: 'Settings', words: 'proxy' }),
  ...Object.entries(TITLES).map(([id, title]) => sourceEntry({ id, title, start: `https://www.${id}.example/` })),
]

test.each([
  ['monitor', ['Monitor', 'daily', 'demon']],
  ['mon', ['mon', 'Monitor', 'daily', 'demon']],
  ['proxy', ['Settings']],
  ['montreal  ETE', ['mon']],
  ['новости веселые', ['ves']],
  ['صحيفة', ['mina']],
  ['新聞net', ['minato']],
  ['한가', ['hangang']],
  ['www.ves.example', ['ves']],
  ['(.*', []],
])('"%s" finds %j, and then offers a search', (text, names) => {
  const choices = choicesFor(text, ENTRIES)
  expect(choices.pop()).toEqual({ kind: 'search', text })
  expect(choices.map(({ command, source }) => command?.label ?? source.id)).toEqual(names)
})

test('with nothing typed there is everything, and no search', () => {
  expect(choicesFor(' ', ENTRIES)).toEqual(ENTRIES.map(({ choice }) => choice))
})
