/**
 * The languages to try when the given one and English find nothing, likeliest first. The Latin list stops at those
 * common on the web: each one more costs time, and has month names that are ordinary words elsewhere.
 */
const BY_SCRIPT = Object.entries({
  Latin:
    'es de fr pt it nl pl tr id vi cs sv ro hu da nb fi sk hr sl ca lt lv et ms sr-Latn sq az uz fil sw af is gl eu',
  Cyrillic: 'ru uk bg sr be kk mk ky mn tg tt',
  Arabic: 'ar fa ur ps ckb',
  Han: 'zh zh-Hant ja',
  Hiragana: 'ja',
  Hangul: 'ko',
  Greek: 'el',
  Hebrew: 'he',
  Thai: 'th',
  Devanagari: 'hi mr ne',
  Bengali: 'bn as',
  Tamil: 'ta',
  Telugu: 'te',
  Kannada: 'kn',
  Malayalam: 'ml',
  Gujarati: 'gu',
  Gurmukhi: 'pa',
  Oriya: 'or',
  Sinhala: 'si',
  Armenian: 'hy',
  Georgian: 'ka',
  Ethiopic: 'am ti',
  Khmer: 'km',
  Lao: 'lo',
  Myanmar: 'my',
}).map(([script, locales]) => ({ letter: new RegExp(`\\p{sc=${script}}`, 'u'), locales: locales.split(' ') }))

export const localesWriting = (words: string): string[] =>
  BY_SCRIPT.flatMap(({ letter, locales }) => (letter.test(words) ? locales : []))
