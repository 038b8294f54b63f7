const PROLOGUE = /[ \t\n\f\r]+|<!--.*?-->|<\?[^>]*>|(<!doctype[^<>]*>)/gisy
/** The common ones of the standard's list: HTML before 4.01, and a loose 4.01 that gives no address. */
const OLD = /\/\/dtd (?:w3 )?html(?: [23]|\/\/| 4\.0 (?:trans|frame)| 4\.01 (?:trans|frame)[^"']{0,40}["']\s*>)/i

/** The doctype as written; empty if anything but comments comes before it. */
export function doctypeOf(source: string): string {
  for (const [, doctype] of source.matchAll(PROLOGUE)) if (doctype) return doctype
  return ''
}

export const asksForQuirks = (doctype: string): boolean => !/^<!doctype\s*html[\s>]/i.test(doctype) || OLD.test(doctype)
