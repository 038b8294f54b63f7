import type { html } from 'hono/html'
import type { Article, Paper, Section } from './paper'

export type Html = ReturnType<typeof html>

/** What every template is given. */
export interface Edition {
  paper: Paper
  origin: string
  nowMs: number
}

/** How the paper looks, and where its pages are. */
export interface Design {
  styles: string
  sectionPath(section: Section): string
  articlePath(article: Article): string
  frontPage(edition: Edition): Html
  /** Null where the section has no such page. */
  sectionPage(edition: Edition, section: Section, page: number): Html | null
  articlePage(edition: Edition, article: Article): Html
  missingPage(edition: Edition): Html
}
