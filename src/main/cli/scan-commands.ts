import { type Command, Option } from 'commander'
import { FEED_FORMATS } from '../../shared/item'
import { DEFAULTS } from '../../shared/limits'
import { collected, examples, formatOption, itemCount, lazily, listingFormat } from './options'
import { queueOption } from './server-commands'

/** Scanning, and the commands that print what came of it. */
export function addScanCommands(program: Command): void {
  program
    .command('scan')
    .description('scan sources now')
    .argument('[id...]', 'the sources (default: all that are not paused)')
    .option('--refresh', 'read stored items again with today’s rules, keeping their ids')
    .addOption(queueOption())
    .addOption(listingFormat())
    .action(lazily(() => import('./scan')))

  program
    .command('feed')
    .description('print stored items, the latest arrival first')
    .argument('[id]', 'the source (default: all)')
    .option('--tag <tag>', 'the sources with this tag')
    .option('--search <name>', 'a saved search')
    .option(
      '--limit <n>',
      `this many items, or “all” (default: ${DEFAULTS.feedItems}, or all that the last scan added)`,
      itemCount,
    )
    .option('--after <item-id>', 'go on after this item')
    .addOption(formatOption(FEED_FORMATS))
    .addHelpText(
      'after',
      examples(
        'feedwright feed gazette > gazette.xml',
        'feedwright feed --tag local --format csv --limit all > local.csv',
      ),
    )
    .action(lazily(() => import('./feed')))

  program
    .command('search')
    .description('search the archive')
    .argument(
      '[query...]',
      'words, "phrases", AND, OR, NOT, prefixes* and filters such as lang:de (default: every item)',
    )
    .option('--source <id>', 'of this source; like the next three, it can be given again', collected)
    .option('--tag <tag>', 'of the sources with this tag', collected)
    .option('--lang <code>', 'in this language', collected)
    .option('--rubric <name>', 'in this rubric', collected)
    .option('--after <date>', 'from this day on, such as 2026-03-15')
    .option('--before <date>', 'before this day')
    .option('--filtered', 'search what is kept out of feeds instead')
    .addOption(new Option('--order <order>', 'which come first').choices(['best', 'newest']).default('best'))
    .option('--limit <n>', `this many items, or “all” (default: ${DEFAULTS.searchItems} as text, else all)`, itemCount)
    .option('--facets', 'count the matches by source, tag, language, rubric and time instead')
    .addOption(formatOption(['text', ...FEED_FORMATS]))
    .addHelpText(
      'after',
      examples(
        `feedwright search '"swing bridge" OR ferry -toll'`,
        "feedwright search 'harb*' --tag local --after 2026-03 --format csv > harbour.csv",
      ),
    )
    .action(lazily(() => import('./search')))

  program
    .command('status')
    .description('tell each source’s state and problems')
    .argument('[id...]', 'the sources (default: all)')
    .addOption(listingFormat())
    .action(lazily(() => import('./status')))
}
