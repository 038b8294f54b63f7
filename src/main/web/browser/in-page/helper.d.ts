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

export interface Rows extends Markup {
  /** A checksum of each row. */
  keys: number[]
  /** The links of each row that was not told of before. */
  freshLinks: string[][]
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
  /** Null if they are the same as last time, unless `isWanted`. */
  rows(selector: string | undefined, options: Serialising, isWanted: boolean): Rows | null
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
