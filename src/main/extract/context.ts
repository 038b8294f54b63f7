import type { DateOrder, Source, Structure } from '../../shared/source/types'
import type { Page } from '../page/page'
import { remembering } from '../page/remember'
import type { Observer, RuleContext } from './fields'

/** What reading a page needs from its source and its scan. */
export interface Settings extends Pick<Source, 'language' | 'timezone' | 'encoding' | 'ignoreParams' | 'filter'> {
  /** The source's own, else the one that the site's other dates have shown. */
  dateOrder?: DateOrder
  /** From the reply's header; the last resort. */
  contentLanguage?: string | null
  nowMs: number
}

export function settingsOf(source: Source, nowMs: number): Settings {
  const { language, timezone, dateOrder, encoding, ignoreParams, filter } = source
  return { language, timezone, dateOrder, encoding, ignoreParams, filter, nowMs }
}

export const languageTag = remembering((text) => {
  try {
    return (text && Intl.getCanonicalLocales(text.split(',')[0]?.trim().replace('_', '-'))[0]) || null
  } catch {
    return null
  }
})

function languageOf(page: Page | null, settings: Settings): string | null {
  const root = page?.tree.elements[0]?.attribs
  return (
    settings.language ??
    languageTag(root?.lang ?? '') ??
    languageTag(root?.['xml:lang'] ?? '') ??
    languageTag(settings.contentLanguage ?? '')
  )
}

export function contextOf(page: Page, settings: Settings, structure: Structure, observer?: Observer): RuleContext {
  const { nowMs, timezone, dateOrder } = settings
  const dates = { nowMs, timezone, order: dateOrder, language: languageOf(page, settings) }
  return { page, replace: structure.replace ?? [], dates, observer }
}
