import { LRUCache } from 'lru-cache'

/** Caches what is built from a language tag or a zone name. It is bounded, because pages choose the tags. */
export function cached<Value extends object>(build: (key: string) => Value): (key: string) => Value {
  const cache = new LRUCache<string, Value>({ max: 400, memoMethod: (key) => build(key) })
  return (key) => cache.memo(key)
}

const lookUp = cached((tag): { locale?: Intl.Locale } => {
  try {
    const locale = new Intl.Locale(new Intl.Locale(tag).baseName)
    return Intl.DateTimeFormat.supportedLocalesOf(locale.baseName).length > 0 ? { locale } : {}
  } catch {
    return {}
  }
})

/** The locale for a page's language tag, if Intl has one. Handed any other, Intl would use the machine's. */
export function knownLocale(language: string | null | undefined): Intl.Locale | undefined {
  const [tag] = language?.trim().split(/[\s,;.@]/, 1) ?? []
  return tag ? lookUp(tag.replaceAll('_', '-')).locale : undefined
}
