import type { Article, Section } from './paper'

export const NOTICES_PATH = '/notices.html'
export const TIDES_PATH = '/files/tide-table.pdf'

export const sectionPath = ({ slug }: Section, page = 1): string =>
  page === 1 ? `/section/${slug}/` : `/section/${slug}/?page=${page}`

export const articlePath = ({ published, slug }: Article): string =>
  `/${published.slice(0, 4)}/${published.slice(5, 7)}/${slug}`

export const picturePath = ({ slug }: Article): string => `/pictures/${slug}.svg`

export const trackedPath = (article: Article, placement: string): string =>
  `${articlePath(article)}?utm_source=gazette&utm_medium=${placement}`
