const DIGIT = /\p{Nd}/u
const FOREIGN_DIGIT = /[^\P{Nd}0-9]/gu

/** Rewrites the decimal digits of every script as 0-9. */
export function toAsciiDigits(text: string): string {
  return text.replace(FOREIGN_DIGIT, (digit) => {
    // Unicode keeps each script's digits in a run that starts at zero.
    const code = digit.codePointAt(0) ?? 0
    let zero = code
    while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--
    return String((code - zero) % 10)
  })
}

const HAN_DIGITS = '〇一二三四五六七八九'
const HAN_COUNT = /[〇○零一二两兩三四五六七八九十]{1,4}(?=[年月日号號天周週]|[个個]|小[时時]|分[钟鐘前]|[点點时時])/g

/** Rewrites Chinese numerals that count a unit of time, as in 二〇二六年三月 or 两天前. */
export function hanCountsToDigits(text: string): string {
  return text.replace(HAN_COUNT, (count, index: number) => {
    if (/[期周週]/.test(text.charAt(index - 1))) return count // 星期五 is Friday.
    const plain = count.replace(/[○零]/g, '〇').replace(/[两兩]/g, '二')
    const positional = plain.replace(/^十/, '一十').replace(/十$/, '〇').replace('十', '')
    return Array.from(positional, (digit) => HAN_DIGITS.indexOf(digit)).join('')
  })
}
