export interface Written {
  title: string | null
  summary: string | null
  text: string | null
}

/** `declared` is what the page said, and `chosen` what the operator did. */
export async function languageOf(
  { title, summary, text }: Written,
  declared: string | null,
  chosen?: string | null,
): Promise<string | null> {
  if (chosen || declared) return chosen ?? declared
  const { eld } = await import('eld/extrasmall')
  return eld.detect(text ?? summary ?? title ?? '').language || null
}
