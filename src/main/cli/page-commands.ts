import { type Command, Option } from 'commander'
import { FEED_FORMATS } from '../../shared/item'
import { DEFAULTS, LIMITS } from '../../shared/limits'
import { DEFAULT_MAP_PAGES } from '../../shared/site-map'
import { collected, examples, formatOption, itemCount, lazily, wholeNumber } from './options'

const urlOption = (files: 'file' | 'files') =>
  new Option(
    '--url <address>',
    `the address of the saved ${files} (default: ${files === 'file' ? 'its canonical link' : 'their canonical links'})`,
  )
const encodingOption = (pages: 'page' | 'pages') =>
  new Option('--encoding <label>', `the encoding of the ${pages}, such as windows-1251`)

/** The commands that read pages and print what they find, storing nothing. */
export function addPageCommands(program: Command): void {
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
    .addOption(urlOption('file'))
    .addOption(encodingOption('pages'))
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
    .addOption(urlOption('files'))
    .addOption(encodingOption('pages'))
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
    .addOption(urlOption('file'))
    .addOption(encodingOption('page'))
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
}
