import { parse } from 'yaml'
import { z } from 'zod'
import culture from '../../../resources/demo/culture.yaml?raw'
import harbour from '../../../resources/demo/harbour.yaml?raw'
import front from '../../../resources/demo/paper.yaml?raw'
import relaunch from '../../../resources/demo/relaunch.yaml?raw'
import sport from '../../../resources/demo/sport.yaml?raw'
import town from '../../../resources/demo/town.yaml?raw'

const ARTICLES_BY_SECTION: Record<string, string> = { town, harbour, sport, culture }

const sectionSchema = z.object({ slug: z.string(), name: z.string(), desk: z.string(), blurb: z.string() })

const pictureSchema = z.strictObject({
  scene: z.enum(['town', 'boats', 'regatta', 'lighthouse', 'field', 'hall']),
  light: z.enum(['dawn', 'day', 'dusk', 'night']),
  caption: z.string(),
})

const articleSchema = z.strictObject({
  slug: z.string(),
  title: z.string(),
  published: z.iso.datetime({ offset: true }),
  summary: z.string(),
  picture: pictureSchema,
  tags: z.array(z.string()),
  body: z.array(z.string()),
  comments: z.array(z.strictObject({ who: z.string(), said: z.string() })).default([]),
})

const paperSchema = z.object({
  name: z.string(),
  motto: z.string(),
  timezone: z.string(),
  sections: z.array(sectionSchema),
  mostRead: z.array(z.string()),
  notices: z.array(z.object({ date: z.string(), title: z.string(), text: z.string() })),
  tides: z.array(z.string()),
})

export type Section = z.infer<typeof sectionSchema>
export type Picture = z.infer<typeof pictureSchema>
export type Article = z.infer<typeof articleSchema> & { section: Section }

/** What the paper says, apart from how it looks. Articles are newest first. */
export type Paper = z.infer<typeof paperSchema> & { articles: Article[] }

/** The relaunched paper has a few later stories, which only mended rules can find. */
export function loadPaper({ isRelaunched }: { isRelaunched: boolean }): Paper {
  const paper = paperSchema.parse(parse(front))
  const later = isRelaunched ? z.record(z.string(), articleSchema.array()).parse(parse(relaunch)) : {}
  const articles = paper.sections
    .flatMap((section) =>
      [...loadArticles(section), ...(later[section.slug] ?? [])].map((each) => ({ ...each, section })),
    )
    .sort((one, other) => Date.parse(other.published) - Date.parse(one.published))
  return { ...paper, articles }
}

const loadArticles = ({ slug }: Section) => articleSchema.array().parse(parse(ARTICLES_BY_SECTION[slug] ?? '[]'))

export const articlesIn = (paper: Paper, section: Section): Article[] =>
  paper.articles.filter((article) => article.section === section)

export const mostReadIn = ({ mostRead, articles }: Paper): Article[] =>
  mostRead.flatMap((slug) => articles.filter((article) => article.slug === slug))

/** Pages count from 1. One that does not exist shows nothing. */
export function pageOf(articles: Article[], page: number, perPage: number): { shown: Article[]; pageCount: number } {
  const shown = Number.isInteger(page) && page >= 1 ? articles.slice((page - 1) * perPage, page * perPage) : []
  return { shown, pageCount: Math.ceil(articles.length / perPage) }
}
