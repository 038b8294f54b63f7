import { TAG_LISTS, type TagListName } from '../../shared/api'

export const PAGE_VIEWS = ['raw', 'text', 'rendered'] as const
export const FEED_VIEWS = ['browse', 'stored', 'grid'] as const

/** What the output pane shows. */
export type View = (typeof PAGE_VIEWS)[number] | TagListName | (typeof FEED_VIEWS)[number]

export const VIEW_LABELS: Record<View, string> = {
  raw: 'Raw',
  text: 'Text',
  rendered: 'Rendered',
  headings: 'Headings',
  links: 'Links',
  emphasis: 'Emphasis',
  images: 'Images',
  meta: 'Meta',
  tables: 'Tables',
  browse: 'Browse result',
  stored: 'Stored feed',
  grid: 'Field grid',
}

export const isTagList = (view: View): view is TagListName => TAG_LISTS.some((name) => name === view)
export const isFeedView = (view: View): boolean => FEED_VIEWS.some((name) => name === view)
export const isPageView = (view: View): boolean => PAGE_VIEWS.some((name) => name === view)
