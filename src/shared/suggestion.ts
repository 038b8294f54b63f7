import type { Problem } from './problem'

/** A list of links or messages that a source could be made of. */
export interface CandidateList {
  /** Pass it back as `list`, with the same address, to get the source for this list. */
  id: string
  label: string
  count: number
  /** The first few. */
  headlines: string[]
}

/** A feed that the site itself declares. */
export interface SiteFeed {
  url: string
  /** Empty if it has none. */
  title: string
}

interface Findings {
  /** The address that was asked for, with its scheme. */
  url: string
  /** A valid id, from the site's name and the listing's folder. It may be in use already. */
  id: string
  title: string
  /** Sentences that say what was read and what held. The file's comment has them too. */
  checked: string[]
  feeds: SiteFeed[]
  /** What needs a look although the source works. */
  warnings: Problem[]
  /** The lists besides the one that was taken, best first. */
  otherLists: CandidateList[]
}

/** A source file's `text` and the `list` that it reads, or the `problem` that says why nothing sound was found. */
export type Suggestion = Findings &
  ({ text: string; list: CandidateList; problem: null } | { text: null; list: null; problem: Problem })

export interface SuggestProgress {
  /** A sentence for people, such as "Reading sample 2 of 8". */
  message: string
  url: string
  pagesRead: number
  mostPages: number
}

/** `POST /api/suggest` answers with a `SuggestEvent` a line. Closing the request cancels the work. */
export interface SuggestRequest {
  /** A bare host gets `https://`. */
  url: string
  /** The `id` of one of an earlier suggestion's `otherLists`. */
  list?: string
}

/** The last event is always `done`; a site that cannot be read is a suggestion with a `problem`. */
export type SuggestEvent = ({ type: 'progress' } & SuggestProgress) | { type: 'done'; suggestion: Suggestion }
