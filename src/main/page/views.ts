import type { PageViews } from '../../shared/api'
import type { Page } from './page'
import { tagListsOf } from './tag-lists'
import { textViewOf } from './text-view'

export const viewsOf = (page: Page): PageViews => ({ ...textViewOf(page), tags: tagListsOf(page) })
