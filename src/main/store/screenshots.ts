import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { Problem } from '../../shared/problem'

export const MOST_SCREENSHOTS = 100
const NAME = /^[\da-f]{16}\.png$/

/** The latest pictures of pages on which a script has failed, as files that a person can open. */
export class Screenshots {
  constructor(private readonly folder: string) {}

  /** Gives the problem with its picture's path. One that recurs keeps its file, and so crowds no other out. */
  keep(problem: Problem, picture: Uint8Array | undefined): Problem {
    if (!picture) return problem
    const name = createHash('sha256').update(`${problem.url} ${problem.message}`).digest('hex').slice(0, 16)
    const screenshot = join(this.folder, `${name}.png`)
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 })
      this.makeRoom()
      writeFileSync(screenshot, picture, { mode: 0o600 })
      return { ...problem, screenshot }
    } catch {
      // The problem must be told even where its picture cannot be kept.
      return problem
    }
  }

  /** Undefined once it has made room for others. */
  read(path: string): Buffer | undefined {
    const name = basename(path)
    return NAME.test(name) && existsSync(join(this.folder, name)) ? readFileSync(join(this.folder, name)) : undefined
  }

  private makeRoom(): void {
    const files = readdirSync(this.folder)
      .filter((name) => NAME.test(name))
      .map((name) => ({ path: join(this.folder, name), writtenMs: statSync(join(this.folder, name)).mtimeMs }))
    for (const { path } of files.sort((a, b) => b.writtenMs - a.writtenMs).slice(MOST_SCREENSHOTS - 1))
      rmSync(path, { force: true })
  }
}
