import { type Command, Option } from 'commander'
import { DEFAULTS } from '../../shared/limits'
import { examples, lazily, wholeNumber } from './options'

export const queueOption = (description = 'hand pages to the workers on this Redis') =>
  new Option('--queue <redis://…>', `${description}; its password may be in FEEDWRIGHT_QUEUE_PASSWORD`)

const logging = (command: Command) =>
  command
    .addOption(
      new Option('--log-level <level>', 'the least that is logged').choices(['info', 'warn', 'error']).default('info'),
    )
    .addOption(
      new Option('--log-format <format>', 'of the log on stderr (default: text on a terminal, else json)').choices([
        'json',
        'text',
      ]),
    )

/** The commands that run until they are stopped. */
export function addServerCommands(program: Command): void {
  const serve = program
    .command('serve')
    .description('run the workbench, the schedule and the feeds')
    .option(
      '--port <port>',
      `the port, kept for next time (default: the last one, or ${DEFAULTS.port})`,
      wholeNumber(0, 65_535),
    )
    .option('--host <host>', 'the address to listen on; beyond this machine, FEEDWRIGHT_TOKEN must be set', '127.0.0.1')
    .option('--url <address>', 'where people reach it, if by a name or through a proxy; feed addresses use it')
    .option('--open', 'open the workbench in a browser')
    .addOption(queueOption())
  logging(serve).action(lazily(() => import('./serve')))

  const worker = program
    .command('worker')
    .description('read pages for a serve or scan that was given the same --queue, storing nothing')
    .addOption(queueOption('the Redis to take pages from').makeOptionMandatory())
    .option('--name <name>', 'what the Monitor calls it (default: its host and process id)')
    .option('--browser <program>', 'the Chrome, Edge or Chromium that renders pages (default: look for one)')
    .option('--no-browser', 'take no pages that need a browser')
    .option('--tabs <n>', 'how many pages to render at once (default: two for each core)', wholeNumber(1, 256))
    .addHelpText('after', examples('feedwright worker --queue redis://queue.example:6379'))
  logging(worker).action(lazily(() => import('./worker')))

  program
    .command('metrics-key')
    .description('print the lasting key that reads serve’s /metrics, as a Bearer token')
    .option('--renew', 'make a new key, which ends the old one')
    .action(lazily(() => import('./metrics-key')))
}
