/** Old codes and written standards, by the code that the detector and the stop words know them by. */
const ALIASES: Record<string, string> = { nb: 'no', nn: 'no', fil: 'tl', iw: 'he', in: 'id', ckb: 'ku', yue: 'zh' }

/** `de` of `de-AT`. */
export const primaryOf = (tag: string | null): string => tag?.toLowerCase().split(/[-_]/)[0] ?? ''

/** What is counted, stemmed and compared as one language. */
export const baseLanguage = (tag: string | null): string => ALIASES[primaryOf(tag)] ?? primaryOf(tag)
