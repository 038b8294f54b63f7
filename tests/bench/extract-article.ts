import { contextOf } from '../../src/main/extract/context'
import { readTarget } from '../../src/main/extract/target'
import { Page } from '../../src/main/page/page'
import { tuneV8 } from '../../src/main/scan/heap'

tuneV8()

/** What a scan does with a decoded page that has no rules: parsing, every field, and sanitising. */
export function extractArticle(url: string, html: string): string {
  const settings = { nowMs: Date.now() }
  const { readings } = readTarget(contextOf(new Page(url, html), settings, {}), { structure: {}, settings })
  return readings[0]?.values.text ?? ''
}
