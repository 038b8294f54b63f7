/** The first words of a title and its text as numbers, with a place in each array for each. */
export interface Wording {
  titleWords: number
  /** Hashes of stems. */
  ids: Uint32Array
  /** Offsets in the title, or in the text. */
  starts: Uint32Array
  ends: Uint32Array
  traits: Uint8Array
}

export const TRAIT = {
  number: 1,
  capital: 2,
  /** Its script has no capitals. */
  caseless: 4,
  stop: 8,
  /** In a title or at the start of a sentence, where a capital shows no name. */
  opening: 16,
  /** Only a space or a hyphen, if anything, parts it from the word before. */
  joined: 32,
  hyphened: 64,
} as const

/** A capital where no other word would have one. */
export const isNamed = (traits: number): boolean => (traits & (TRAIT.capital | TRAIT.opening)) === TRAIT.capital
