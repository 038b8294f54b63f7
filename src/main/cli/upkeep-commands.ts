import { type Command, Option } from 'commander'
import { LIMITS } from '../../shared/limits'
import { examples, lazily, listingFormat, wholeNumber } from './options'

/** The commands that look after the archive, and keep sources working. */
export function addUpkeepCommands(program: Command): void {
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
}
