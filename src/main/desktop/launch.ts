import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { wrongInput } from '../../shared/problem'

export const HIDDEN = '--hidden'
const NO_SANDBOX = '--no-sandbox'

export interface Command {
  program: string
  args: string[]
}

export interface Launch {
  /** From `--data`. */
  givenFolder: string | null
  isHidden: boolean
  /** Starts this same app again, on the same data. */
  command: Command
}

interface Process {
  argv: string[]
  execPath: string
  env: NodeJS.ProcessEnv
}

function givenFolderOf(args: string[]): string | null {
  // Not strict, because Chromium's own switches arrive here too.
  const { data } = parseArgs({ args, options: { data: { type: 'string' } }, strict: false }).values
  if (data === undefined) return null
  if (typeof data === 'string' && data !== '' && !data.startsWith('--')) return resolve(data)
  throw wrongInput('wrong-call', '--data has no folder after it.', 'Write --data DIR.')
}

/** `checkout` is the project's folder, where a plain Electron runs that rather than an installed app. */
export function launchOf({ argv, execPath, env }: Process, checkout: string | null): Launch {
  const args = argv.slice(1)
  const givenFolder = givenFolderOf(args)
  // An AppImage runs from a mount that ends with it. The variable is inherited, so it may be another program's.
  const appImage = !checkout && env.APPDIR && execPath.startsWith(`${env.APPDIR}/`) && env.APPIMAGE
  return {
    givenFolder,
    isHidden: args.includes(HIDDEN),
    command: {
      program: appImage || execPath,
      args: [
        ...(checkout ? [checkout] : []),
        // Where it had to be given, the app does not start without it.
        ...args.filter((arg) => arg === NO_SANDBOX),
        ...(givenFolder ? ['--data', givenFolder] : []),
      ],
    },
  }
}
