import { Command, Option } from 'commander'
import { version } from '../../../package.json'
import { FEED_FORMATS } from '../../shared/item'
import { DEFAULTS, LIMITS } from '../../shared/limits'
import { DEFAULT_MAP_PAGES } from '../../shared/site-map'
import { addAlertCommands } from './alert-commands'
import { addCurationCommands } from './curation/commands'
import { collected, examples, formatOption, itemCount, lazily, listingFormat, MOST_ITEMS, wholeNumber } from './options'
import { addServerCommands, queueOption } from './server-commands'

export function createProgram(): Command {
  const program = new Command('feedwright')
    .description('Turns any website into feeds and keeps them running.')
    .version(version)
    .option('--data <dir>', 'the data folder (default: the platform’s own)')
    .option(
      '--delay <ms>',
      `the least gap between requests to one site (default: ${DEFAULTS.delayMs})`,
      wholeNumber(0, 3_600_000),
    )
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help to see how it is called.')
    .exitOverride()
    .addHelpText(
      'after',
      `${examples('feedwright serve --open', 'feedwright add gazette.yaml && feedwright scan && feedwright feed gazette')}

Results go to stdout, progress and problems to stderr.
Exit status: 0 when done, 1 when the work failed, 2 on a wrong call or source file.`,
    )

  addServerCommands(program)

  program
    .command('suggest')
    .description('print a source file for a site, tried on a few of its pages')
    .argument('<url>', 'a front page, a listing or an article')
    .option('--list <id>', 'take this one of the other lists that it named')
    .addHelpText('after', examples('feedwright suggest gazette.example > gazette.yaml'))
    .action(lazily(() => import('./suggest')))

  const learn: Command = program
    .command('learn')
    .description('print a source file whose rules give back the values that you name on one page')
    .argument('<page>', 'an address or a saved file; files make no request')
    .requiredOption(
      '--field <name=value...>',
      'a value as the page shows it; the name may end in :number, :date, :url, :html or :all, and dots nest records',
      collected,
    )
    .option('--check <page>', 'another page of the kind to verify on (default: samples from the site)', collected)
    .option(
      '--expect <name=value>',
      'a value of the --check page before it, as a further example; with no value, that page has none',
      (text, earlier: object[] = []) => [...earlier, { text, page: learn.opts().check?.length ?? 0 }],
    )
    .option('--items', 'the values are of one record in a list, and each record is an item')
    .option('--start <address>', 'write the path to the page’s whole category, seeking it from here')
    .option('--samples <n>', 'how many pages to sample when there is no --check', wholeNumber(0, 20), 12)
    .option('--url <address>', 'the address of the saved file (default: its canonical link)')
    .option('--encoding <label>', 'the encoding of the pages, such as windows-1251')
    .addOption(new Option('--date-order <order>', 'for dates such as 04/03/2026').choices(['dmy', 'mdy', 'ymd']))
    .addHelpText(
      'after',
      examples(
        "feedwright learn https://shop.example/p/41 --field 'title=Brass lamp' --field price:number=49.90 --start shop.example",
        "feedwright learn a.html --field comments.who=Ann --field 'comments.said=Well put.' --check b.html",
      ),
    )
    .action(lazily(() => import('./learn')))

  program
    .command('browse')
    .description('run a source and print its feed, storing nothing')
    .argument('<source>', 'a source file, the id of a stored source, or an address to suggest one for')
    .option('--limit <n>', 'stop after this many items, or “all”', itemCount, DEFAULTS.browseItems)
    .addOption(formatOption(FEED_FORMATS))
    .option('--trace', 'tell, for each step, the pages read and the links kept and dropped')
    .addHelpText('after', examples('feedwright browse gazette.yaml --limit 5 --format jsonl --trace'))
    .action(lazily(() => import('./browse')))

  program
    .command('extract')
    .description('print a JSON line for each item on some pages')
    .argument('<page...>', 'addresses or saved files; files make no request')
    .option('--source <file>', 'apply its first configurator’s structure (default: automatic fields)')
    .option('--url <address>', 'the address of the saved files (default: their canonical links)')
    .option('--encoding <label>', 'the encoding of the pages, such as windows-1251')
    .addOption(formatOption(['jsonl']))
    .addHelpText(
      'after',
      examples('feedwright extract story.html --source gazette.yaml --url https://gazette.example/n/1'),
    )
    .action(lazily(() => import('./extract')))

  program
    .command('records')
    .description('print a JSON line for each record of a list, a board, a thread or a shop’s page')
    .argument('<page>', 'an address or a saved file; a file makes no request')
    .option('--url <address>', 'the address of the saved file (default: its canonical link)')
    .option('--encoding <label>', 'the encoding of the page, such as windows-1251')
    .addOption(formatOption(['jsonl']))
    .addHelpText('after', examples('feedwright records https://gazette.example/section/harbour/'))
    .action(lazily(() => import('./records')))

  program
    .command('map')
    .description('walk a site and print its groups of pages')
    .argument('<url>', 'the page to start at')
    .option('--pages <n>', 'ask for at most this many pages', wholeNumber(1, LIMITS.pagesPerScan), DEFAULT_MAP_PAGES)
    .addOption(formatOption(['text', 'jsonl', 'xml']))
    .option('--tree', 'print the tree of pages instead, as text or jsonl')
    .addHelpText(
      'after',
      examples('feedwright map gazette.example --tree', 'feedwright map gazette.example --format xml > templates.xml'),
    )
    .action(lazily(() => import('./map')))

  program
    .command('add')
    .description('add sites by address, source files, or lists of addresses')
    .argument('<what...>', 'addresses; source files (the name is the id) or folders of them; .txt, .csv or .opml lists')
    .option('--replace', 'let a file take over an id that reads another site')
    .option('--full-text', 'read the page of each entry of a feed, instead of taking the feed as it is')
    .option('--allow-private', 'read a list’s private addresses, instead of adding them paused')
    .addOption(listingFormat())
    .addHelpText(
      'after',
      examples('feedwright add https://gazette.example/', 'feedwright add sources/ subscriptions.opml'),
    )
    .action(lazily(() => import('./add')))

  program
    .command('list')
    .description('list the sources')
    .addOption(listingFormat())
    .action(lazily(() => import('./list')))

  program
    .command('show')
    .description('print a source file')
    .argument('<id>', 'the source')
    .option('--revision <n>', 'an earlier revision; to restore it, add the file again', wholeNumber(1, MOST_ITEMS))
    .action(lazily(() => import('./show')))

  program
    .command('remove')
    .description('remove sources, keeping their items')
    .argument('<id...>', 'the sources')
    .option('--purge', 'delete their items and revisions too, for good')
    .action(lazily(() => import('./remove')))

  for (const [name, isPaused] of [
    ['pause', true],
    ['resume', false],
  ] as const) {
    program
      .command(name)
      .description(isPaused ? 'take sources out of the schedule' : 'put sources back in the schedule')
      .argument('[id...]', 'the sources')
      .option('--all', `${name} the whole schedule instead; a source’s own pause stays as it is`)
      .hook('preAction', (command) => {
        if (command.args.length > 0 === !!command.opts().all) command.error('error: name some sources, or give --all')
      })
      .action(lazily(async () => (await import('./pause')).pausing(isPaused)))
  }

  program
    .command('export')
    .description('write every source file to a folder')
    .argument('<dir>', 'the folder; made if it is missing')
    .option('--opml', 'write feeds.opml instead: every feed’s address, for a reader to import')
    .action(lazily(() => import('./export')))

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

  addAlertCommands(program)

  program
    .command('backup')
    .description('write a copy of all stored data, even during a scan')
    .argument('<file>', 'the copy')
    .option('--replace', 'write over the file if it exists')
    .action(lazily(() => import('./backup')))

  program
    .command('topics')
    .description('print the stories that most sources carry, and the terms that rose most')
    .option('--hours <n>', 'how far back to look', wholeNumber(1, LIMITS.topicHours), 24)
    .addOption(listingFormat())
    .action(lazily(() => import('./topics')))

  program
    .command('analyze')
    .description('analyse and index the items that wait for it; scans may go on meanwhile')
    .option('--all', 'begin again on the whole archive; if this is stopped, plain analyze goes on from there')
    .action(lazily(() => import('./analyze')))

  program
    .command('retention')
    .description('tell or set how long items are kept (for ever, by default)')
    .argument('[age]', 'such as 90d or 52w, or “off”')
    .option('--yes', 'purge the items that are older already')
    .action(lazily(() => import('./retention')))

  program
    .command('browser')
    .description('tell or choose the Chrome, Edge or Chromium that renders pages')
    .argument('[program]', 'its path, or “auto” to look for one')
    .action(lazily(() => import('./browser')))

  program
    .command('repair')
    .description('show new rules for a site that has changed, learned from its stored items')
    .argument('<id>', 'the source')
    .option('--apply', 'save them as a new revision')
    .addOption(new Option('--found <time>', 'apply only the proposal found then').implies({ apply: true }))
    .addOption(new Option('--undo', 'go back to the rules before the last repair').conflicts('apply'))
    .addOption(listingFormat())
    .action(lazily(() => import('./repair')))

  program
    .command('secret')
    .description('manage the secrets that source files name as ${NAME}')
    .command('set')
    .description('set a secret, read from stdin')
    .argument('<id>', 'the source')
    .argument('<name>', 'the secret')
    .addHelpText('after', examples('feedwright secret set gazette GAZETTE_TOKEN < token.txt'))
    .action(lazily(() => import('./secret')))

  const cookies = program.command('cookies').description('log a source in with your browser’s cookies')
  cookies
    .command('set')
    .description('read them from stdin: a Cookie header, “Copy as cURL”, cookies.txt, JSON or the browser’s table')
    .argument('<id>', 'the source')
    .addHelpText('after', examples('feedwright cookies set forum < cookies.txt'))
    .action(lazily(async () => ({ run: (await import('./cookies')).set })))
  cookies
    .command('clear')
    .description('forget them')
    .argument('<id>', 'the source')
    .action(lazily(async () => ({ run: (await import('./cookies')).clear })))

  addCurationCommands(program)

  return program
}
