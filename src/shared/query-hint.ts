const PHRASE = /["“„«][^"“”»]*["“”»]?/g
const SMALL_OPERATOR = /\S\s+(or|not)\s+\S/

/** `ferry or bridge` is a valid query that finds far less than was meant, and nothing else would say so. */
export function operatorHint(text: string): string | null {
  const word = SMALL_OPERATOR.exec(text.replace(PHRASE, '_'))?.[1]
  return word ? `“${word}” is sought as a word. The operator is ${word.toUpperCase()}.` : null
}
