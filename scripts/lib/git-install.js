import { execSync } from 'node:child_process'
import { existsSync, realpathSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'
import { fail, ROOT, shell } from './run.js'

/**
 * Asked for a global install from git, npm links its temporary clone into the global folder, deletes the clone and
 * reports success: https://github.com/npm/cli/issues/6984. This puts a copy in the link's place.
 */
export function replaceLinkToClone() {
  // Set only while npm prepares a clone, so `npm link` keeps its link.
  if (!process.env._PACOTE_NO_PREPARE_) return
  const installed = join(execSync('npm root --global', { encoding: 'utf8' }).trim(), 'feedwright')
  if (!existsSync(installed) || realpathSync(installed) !== ROOT) return
  unlinkSync(installed)
  if (!shell('npm install --global --install-links --ignore-scripts . 1>&2'))
    fail(
      'Feedwright could not be installed from git. Run "npm pack" on the same URL, and install the file that it names.',
    )
}
