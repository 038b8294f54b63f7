import { counted } from '../../../shared/counted'
import type { Problem } from '../../../shared/problem'

const BY_HAND = 'Paste the address of the page that lists the articles, or write the source by hand in the workbench.'

export const needsScripts = (url: string): Problem => ({
  code: 'needs-scripts',
  message: `${url} shows nothing to read, even after its scripts have run.`,
  fix: 'It may want a click or a login first. Open it in the workbench, and record the steps.',
  url,
})

export const needsLogin = (url: string): Problem => ({
  code: 'needs-login',
  message: `${url} asks for a login.`,
  fix: 'In the workbench, choose “Start by hand” and record the login, or paste your browser’s cookies.',
  url,
})

export const noRecords = (url: string): Problem => ({
  code: 'no-list',
  message: `No list of articles or messages was found in the JSON at ${url}.`,
  fix: 'Write the source by hand in the workbench, with “json” rules.',
  url,
})

export const noList = (url: string, otherCount: number): Problem => ({
  code: 'no-list',
  message: `No list of articles or messages was found on ${url}${otherCount > 0 ? `, nor on ${counted(otherCount, 'page')} that it links to` : ''}.`,
  fix: BY_HAND,
  url,
})

export const untriedInBrowser = (plain: Problem, noBrowser: Problem): Problem => ({
  ...plain,
  fix: `${plain.fix} If scripts draw the list, it takes a browser, and none could be started. ${noBrowser.fix}`,
})

export const unknownList = (url: string, id: string): Problem => ({
  code: 'unknown-list',
  message: `${url} has no list “${id}”.`,
  fix: 'The page may have changed. Ask for a suggestion again, and choose among the lists that it names.',
  url,
})

export const noArticles = (url: string, label: string, reason: string): Problem => ({
  code: 'no-articles',
  message: `The links of “${label}” on ${url} do not lead to articles: ${reason}`,
  fix: BY_HAND,
  url,
})

export const noRule = (url: string, label: string): Problem => ({
  code: 'no-rule',
  message: `No short rule picks out “${label}” on ${url}.`,
  fix: 'Open the page in the workbench, and write the rule by hand.',
  url,
})

export const listElsewhere = (url: string, listing: string): Problem => ({
  code: 'list-elsewhere',
  message: `${url} lists no articles itself, so the source starts at ${listing} instead.`,
  fix: 'If another part of the site is wanted, paste its address.',
  url,
})

export const warning = (code: string, message: string, fix: string): Problem => ({ code, message, fix })
