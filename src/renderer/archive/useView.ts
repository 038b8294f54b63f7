import { useDebouncedCallback } from '@mantine/hooks'
import { useState } from 'react'
import type { SearchOrder, SearchQuery, Story } from '../../shared/archive'

const TYPING_PAUSE_MS = 150
const STEPS_KEPT = 50

/** What the operator has chosen to look at. */
export interface View {
  /** Counts searches. Each is asked anew, but going back finds its pages as they were. */
  serial: number
  shows: 'items' | 'stories'
  query: SearchQuery
  order: SearchOrder
  /** The search box's text, which `query` follows after a pause. */
  typed: string
  storyTitle: string | null
  /** The row that was chosen among the results of search `serial`. */
  chosen: { serial: number; id: string; index: number } | null
  /** An item that is read in place of the chosen row, and need not be in the list. */
  opened: string | null
  stories: { hours: number; storyId: number | null }
}

interface Trail {
  view: View
  earlier: View[]
  lastSerial: number
  /** A run of typing is one step to go back from. */
  isTyping: boolean
}

const FIRST_VIEW: View = {
  serial: 0,
  shows: 'items',
  query: { text: '' },
  order: 'best',
  typed: '',
  storyTitle: null,
  chosen: null,
  opened: null,
  stories: { hours: 24, storyId: null },
}

const left = ({ earlier, view }: Trail): View[] => [...earlier, { ...view, typed: view.query.text }].slice(-STEPS_KEPT)

function searched(trail: Trail, change: Partial<View>): Trail {
  const serial = trail.lastSerial + 1
  const view: View = { ...trail.view, serial, shows: 'items', opened: null, ...change }
  return { view, earlier: left(trail), lastSerial: serial, isTyping: false }
}

function withTypedText(trail: Trail): Trail {
  const { typed, query } = trail.view
  if (typed.trim() === query.text) return trail
  const next = searched(trail, { query: { ...query, text: typed.trim() } })
  return { ...next, isTyping: true, ...(trail.isTyping && { earlier: trail.earlier }) }
}

export type Moves = ReturnType<typeof useView>[1]

export function useView() {
  const [trail, setTrail] = useState<Trail>({ view: FIRST_VIEW, earlier: [], lastSerial: 0, isTyping: false })
  const searchTyped = useDebouncedCallback(() => setTrail(withTypedText), TYPING_PAUSE_MS)
  const search = (change: Partial<View>) => setTrail((last) => searched(last, change))
  const adjust = (change: Partial<View>) => setTrail((last) => ({ ...last, view: { ...last.view, ...change } }))
  const back = () =>
    setTrail((last) => ({
      ...last,
      view: last.earlier.at(-1) ?? last.view,
      earlier: last.earlier.slice(0, -1),
      isTyping: false,
    }))

  const moves = {
    type(typed: string) {
      adjust({ typed })
      searchTyped()
    },
    finishTyping: () => searchTyped.flush(),
    search: (query: SearchQuery) => search({ query, typed: query.text, storyTitle: null }),
    narrow: (change: Partial<Omit<SearchQuery, 'text'>>) =>
      setTrail((last) => searched(last, { query: { ...last.view.query, ...change } })),
    sort: (order: SearchOrder) => search({ order }),
    /** The same search, with what has arrived since. */
    renew: () => setTrail((last) => ({ ...searched(last, { opened: last.view.opened }), earlier: last.earlier })),
    listStory: ({ id, title }: Pick<Story, 'id' | 'title'>) =>
      search({ query: { text: '', story: id }, typed: '', storyTitle: title }),
    showStories: () => search({ shows: 'stories', query: { text: '' }, typed: '' }),
    placeInStories: (stories: View['stories']) => adjust({ stories }),
    choose: (chosen: View['chosen']) => adjust({ chosen, opened: null }),
    open: (opened: string) =>
      setTrail((last) => ({ ...last, view: { ...last.view, opened }, earlier: left(last), isTyping: false })),
    back: trail.earlier.length > 0 ? back : null,
  }
  return [trail.view, moves] as const
}
