import { Hono } from 'hono'
import styles from '../../../../resources/demo/neighbours.css?raw'
import { forumRoutes } from './forum'
import { microblogRoutes } from './microblog'
import { portalRoutes } from './portal'
import { STYLES_PATH } from './shell'

/** The sites beside the paper, which a plain request cannot read. Their sources are in `resources/examples`. */
export const neighbourRoutes = (now: () => number): Hono =>
  new Hono()
    .get(STYLES_PATH, (c) => c.body(styles, 200, { 'Content-Type': 'text/css; charset=utf-8' }))
    .route('/', forumRoutes(now))
    .route('/', microblogRoutes(now))
    .route('/', portalRoutes(now))
