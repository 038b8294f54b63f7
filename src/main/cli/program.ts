import { Command } from 'commander'
import { version } from '../../../package.json'
import { DEFAULTS } from '../../shared/limits'
import { addAlertCommands } from './alert-commands'
import { addCurationCommands } from './curation/commands'
import { examples, wholeNumber } from './options'
import { addPageCommands } from './page-commands'
import { addScanCommands } from './scan-commands'
import { addServerCommands } from './server-commands'
import { addSourceCommands } from './source-commands'
import { addUpkeepCommands } from './upkeep-commands'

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
  addPageCommands(program)
  addSourceCommands(program)
  addScanCommands(program)
  addAlertCommands(program)
  addUpkeepCommands(program)
  addCurationCommands(program)

  return program
}
