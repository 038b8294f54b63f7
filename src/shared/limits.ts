const MB = 1024 * 1024

export const LIMITS = {
  /** After decompression. */
  pageBytes: 20 * MB,
  requestMs: 30_000,
  /** For a webhook or a mail server to take one alert. */
  deliveryMs: 20_000,
  redirects: 10,
  rulesMsPerPage: 5_000,
  /** For one step of a suggestion, a site map or a search for records. */
  learningMs: 60_000,
  treeDepth: 512,
  pagesPerScan: 2_000,
  /** For one attempt at a repair, its preview included: so many for each configurator, up to four. */
  repairPages: 100,
  /** Of one listing, to close a gap. */
  pagesBack: 50,
  /** So that they leave most of a scan's pages to articles. */
  sitemapsPerScan: 200,
  /** Of sitemaps that name others, the first included. */
  sitemapLevels: 5,
  /** Of one script step. */
  repeats: 500,
  /** After this, a script's steps are not repeated any more. */
  scriptMs: 10 * 60_000,
  /** What a rendered page may ask for as it loads, and again for each thing that a script does to it. */
  requestsPerRendering: 500,
  bytesPerRendering: 100 * MB,
  /** The marks of one rule, and the sampled pages of a grid. */
  lessonPages: 50,
  sourceFileBytes: MB,
  pastedCookieBytes: 10 * MB,
  filterChars: 1_000,
  /** Of a rubric or a column. */
  nameChars: 100,
  rubricExamples: 200,
  queryChars: 1_000,
  queryWords: 64,
  searchMs: 30_000,
  /** A search ranks so many of its newest matches, and so many older ones that match in their titles. */
  rankedItems: 500,
  rankedTitles: 200,
  /** What a search for several words makes do with in a large archive. */
  leastRankedItems: 100,
  /** The newest matches that a search's counts are of. */
  countedItems: 100_000,
  /** How much of an item's text is analysed and indexed. */
  studiedChars: 500_000,
  /** The longest period whose stories and hot terms are worked out. */
  topicHours: 744,
} as const

export const DEFAULTS = {
  delayMs: 250,
  requestsPerSite: 2,
  pages: 5,
  repeats: 20,
  browseItems: 20,
  feedItems: 200,
  searchItems: 20,
  port: 7341,
} as const
