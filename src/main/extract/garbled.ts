import type { Problem } from '../../shared/problem'
import type { Page } from '../page/page'
import type { Reading } from './reading'

const LOST = /\ufffd/g
// UTF-8 read as a Western or a Cyrillic single-byte encoding.
const DOUBLED = /[ÂÃÐÑ][\u0080-\u00bf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘“”•–—˜™š›œžŸ]|â€|(?:[РС][\u0080-\u00bfЂ-ЏЁђ-џҐґ‚„…†‡€‰‹›™]){3}/g

/** Text that was decoded wrongly. Where a tenth of it is affected, the items are not fit to store. */
export function garbling(
  { encoding, url, source }: Page,
  readings: Reading[],
): { problem: Problem; isFatal: boolean } | null {
  // With no item to go by, the garbling may be why the rules found none.
  const text = readings.map(({ values }) => `${values.title ?? ''} ${values.text ?? ''}`).join(' ') || source
  const lost = text.match(LOST)?.length ?? 0
  const doubled = encoding.toLowerCase() === 'utf-8' ? 0 : (text.match(DOUBLED)?.join('').length ?? 0)
  if (lost + doubled === 0) return null
  const fix =
    doubled > lost
      ? 'The site declares the wrong encoding. Add “encoding: utf-8” to the source.'
      : 'Name the site’s true encoding in the source, such as “encoding: windows-1251”.'
  return {
    problem: {
      code: 'garbled',
      message: `The text is garbled when read as ${encoding}, so the source needs “encoding:”.`,
      fix,
      url,
    },
    isFatal: lost + doubled > text.length / 10,
  }
}
