import { type Command, Option } from 'commander'
import { MAIL_SECURITIES } from '../../shared/archive'
import { collected, examples, lazily, listingFormat, wholeNumber } from './options'

const running = (name: keyof typeof import('./alert')) => lazily(async () => ({ run: (await import('./alert'))[name] }))

const withChannels = (command: Command) =>
  command
    .option('--desktop', 'a desktop notification')
    .option('--webhook <url>', 'post JSON to this address; may be repeated', collected)
    .option('--email <address>', 'send an e-mail; may be repeated', collected)

const digestOption = () => new Option('--digest <when>', 'gather them: a duration such as 4h, or a cron line')

export function addAlertCommands(program: Command): void {
  const alert = program
    .command('alert')
    .description('manage saved searches and alerts')
    .addHelpText(
      'after',
      examples(
        "feedwright alert save Ferries 'ferry OR ferries' --email desk@example.org --digest '0 8 * * *'",
        'feedwright alert mail smtp.example.org --user desk@example.org < password.txt',
        'feedwright alert breakage --webhook https://chat.example/hooks/41',
      ),
    )

  withChannels(alert.command('save'))
    .description('save a search, or replace the one of that name, and print its feed’s address')
    .argument('<name>', 'its name')
    .argument('<query...>', 'as for “search”; "" matches every item')
    .addOption(digestOption())
    .action(running('save'))

  alert.command('list').description('list the saved searches').addOption(listingFormat()).action(running('list'))

  alert
    .command('remove')
    .description('remove a saved search, with its feed and its waiting alerts')
    .argument('<name>', 'the saved search')
    .action(running('remove'))

  withChannels(alert.command('breakage'))
    .description('tell or set how you hear of a source that breaks or mends')
    .addOption(digestOption())
    .addOption(new Option('--off', 'not at all').conflicts(['desktop', 'webhook', 'email', 'digest']))
    .action(running('breakage'))

  alert
    .command('mail')
    .description('tell or set the mail server')
    .argument('[host]', 'an SMTP server')
    .option('--from <address>', 'the sender (default: the user)')
    .option('--user <name>', 'log in, with the password read from stdin')
    .addOption(new Option('--security <kind>', 'the encryption').choices(MAIL_SECURITIES).default('starttls'))
    .option('--port <port>', 'its port (default: 587, 465 or 25, by the security)', wholeNumber(1, 65_535))
    .option('--off', 'forget the server and its password')
    .action(running('mail'))

  withChannels(alert.command('test')).description('send a test alert').action(running('test'))

  alert
    .command('deliveries')
    .description('list the alerts that wait, with their errors, and the latest sent')
    .option('--retry', 'first try those that wait')
    .addOption(listingFormat())
    .action(running('deliveries'))
}
