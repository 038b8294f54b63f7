/** How a page stands. */
export interface Look {
  isParsed: boolean
  /** A timer is running that may yet change the page. */
  hasTimers: boolean
  /** Changes with its words and its elements, but not with a ticking clock. */
  signature: number
  /** What the selector matches. `bare` is a skeleton, or with no usable selector a page with next to no text. */
  shows: 'nothing' | 'bare' | 'content'
  isBySelector: boolean
}

/** A document as HTML, which is null if it is too large. */
export interface Markup {
  html: string | null
  url: string
}

export interface Row {
  /** A checksum of its words and links. */
  key: number
  /** Absent for a mere text of a page whose rows no selector names. */
  links?: string[]
}

export interface Serialising {
  mostChars: number
  /** The address that the document is to go by, if not its own. */
  url?: string
}

/** What is put into each page before its own scripts. The page could tamper with it, so it is told no secret. */
export interface Helper {
  beginAction(): void
  look(selector?: string): Promise<Look>
  /** Null if it is no CSS selector. A `usable` element is shown and is not disabled. */
  presence(selector: string): 'absent' | 'unusable' | 'usable' | null
  /** The value of the option that has this label or value. */
  option(selector: string, wanted: string): string | null
  markup(options: Serialising): Markup
  keys(selector?: string): Row['key'][]
  /** With the document that holds them. */
  rows(selector: string | undefined, options: Serialising): Markup & { rows: Row[] }
  /** Takes the present end of what scrolls around `selector` as the goal. */
  beginScroll(selector?: string): void
  /** Moves less than a screen towards the goal. False if it was there already. `hasNews` is of the last move. */
  scroll(hasNews: boolean): boolean
  /** Every text that a picture of the page could show. */
  texts(): string[]
  /** Hides some of those, by their places, and all that fields, frames and canvases show. */
  conceal(places: number[]): void
  reveal(): void
}
