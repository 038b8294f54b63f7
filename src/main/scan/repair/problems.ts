import type { Repair } from '../../../shared/monitor'
import type { Problem } from '../../../shared/problem'

export const movedAway = (url: string, to: string): Problem => ({
  code: 'site-moved',
  message: `${url} now leads to ${new URL(to).host}, and a repair never changes a source’s site.`,
  fix: 'If the site has moved there, change the start address yourself.',
  url,
})

export const nothingKnown = (url: string): Problem => ({
  code: 'no-repair',
  message: `Neither ${url} nor the pages near it have a list of this source’s items.`,
  fix: 'Open the page. If the site is down for now, wait; if the list is elsewhere, change the start address.',
  url,
})

export const noArchive = (id: string): Problem => ({
  code: 'no-repair',
  message: `“${id}” has no stored items to learn from.`,
  fix: 'Mend its rules in the workbench, or ask for a suggestion.',
})

export const ofFeed = (id: string): Problem => ({
  code: 'no-repair',
  message: `“${id}” reads a feed or a sitemap, which is not repaired as a page is.`,
  fix: 'If the feed has moved, change the start address. If a rule misses, mend it in the workbench, or remove it.',
})

export const ofJson = (url: string): Problem => ({
  code: 'no-repair',
  message: `${url} is JSON, and rules are learned again only from pages.`,
  fix: 'Mend the rules in the workbench, or ask for a suggestion for that address.',
  url,
})

export const ofExtracts = (id: string): Problem => ({
  code: 'no-repair',
  message: `“${id}” takes its items with a script’s “extract”, which is not repaired.`,
  fix: 'Mend the step in the workbench, or record the script again.',
})

export const nothingBroken = (id: string): Problem => ({
  code: 'nothing-broken',
  message: `No other rules give the stored items of “${id}” better than its own.`,
  fix: 'If its feed is wrong all the same, mend the rules in the workbench.',
})

export const savedMeanwhile = (id: string): Problem => ({
  code: 'no-repair',
  message: `“${id}” was saved while its site was being read.`,
  fix: 'Look for a repair again if it still needs one.',
})

export const replaced = (id: string): Problem => ({
  code: 'repair-replaced',
  message: `Another repair of “${id}” has been proposed in the place of this one, so nothing was applied.`,
  fix: 'Review the new proposal.',
})

export const repaired = (id: string, { findings, baseRevision }: Repair): Problem => ({
  code: 'repaired',
  message: `The site has changed, and the rules repaired themselves as revision ${baseRevision + 1}. ${findings.join(' ')}`,
  fix: `“feedwright repair ${id}” shows the change, and --undo takes it back.`,
})

export const proposed = (id: string, { doubts }: Repair): Problem => ({
  code: 'repair-proposed',
  message: `The site has changed, and new rules are ready for a look. ${doubts.join(' ')}`.trim(),
  fix: `Open the repair in the Monitor, or run “feedwright repair ${id}”.`,
})
