import { expect, test } from 'vitest'
import { stemmerOf } from '../../../src/main/analyze/stems'
import { folded, wordsOf } from '../../../src/main/analyze/words'

test.each([
  ['punctuation', 'Well-known, isn’t it? 3.5', ['Well', 'known', 'isn', 't', 'it', '3', '5']],
  ['the end of a word, not at its first accent', 'naïve, café au lait/2é', ['naïve', 'café', 'au', 'lait', '2é']],
  ['an elision', "l'État", ['l', 'État']],
  ['a Ukrainian apostrophe', 'п’ять мʼячів', ['п’ять', 'мʼячів']],
  ['scripts without spaces', '新款iPhone手机，コーヒーを。', ['新款', 'iPhone', '手机', 'コーヒーを']],
  ['marks', 'नई सरकार e\u0323te', ['नई', 'सरकार', 'e\u0323te']],
])('wordsOf cuts at %s', (_name, text, words) => {
  expect(wordsOf(text)).toEqual(words)
})

test.each([
  ['Ёлка', 'елка'],
  ['Їжачий', 'їжачий'],
  ['ＧＲÖßＥ', 'grosse'],
  ['İSTANBUL', 'istanbul'],
  ['ΟΔΌΣ', 'οδοσ'],
])('%s is folded to %s', (word, form) => {
  expect(folded(word)).toBe(form)
})

const UKRAINIAN = [
  'Україна України Україні Україну Україною',
  'український українська українського українськими українській українських',
  'Київ Києва Києві Києвом',
  'Харків Харкова Харкові',
  'рік року роки років році роками',
  'ринок ринку ринки ринках',
  'жінка жінки жінок жінці жінками',
  'дорога дороги доріг дорозі дорогою',
  'ситуація ситуації ситуацій ситуацією ситуаціями',
  'програма програми програм програмами програмою',
  'питання питань питанням питаннями',
  'читати читає читають читав читала читали',
  'працювати працює працюють працював працювали',
  'уряд уряду урядом уряді уряди',
  'президент президента президентові президентом президентів',
  'місто міста місті містом містами містах',
  'війна війни війну війною війні',
  'школа школи шкіл школі школами',
  'можливість можливості можливістю можливостей',
  'новий нова нове нового нових новою',
  'книга книги книзі книгу книгами',
  'зима зими зимою',
].map((forms) => forms.split(' '))

test.each(UKRAINIAN)('the forms of %s have one stem', (...forms) => {
  const stems = forms.map(stemmerOf('uk-UA'))
  expect(stems).toEqual(forms.map(() => stems[0]))
})

test('different Ukrainian words have different stems', () => {
  expect(new Set(UKRAINIAN.map(([word]) => stemmerOf('uk')(word))).size).toBe(UKRAINIAN.length)
})

test('a language with no stemmer has its words folded', () => {
  expect(stemmerOf('it')('Città')).toBe('citta')
})
