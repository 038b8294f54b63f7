import type { Command } from 'commander'
import { examples, lazily, listingFormat, MOST_ITEMS, wholeNumber } from './options'

/** The commands that keep the list of sources. */
export function addSourceCommands(program: Command): void {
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
}
