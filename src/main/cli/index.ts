#!/usr/bin/env node
import { CommanderError } from 'commander'
import { ProblemError, problemOf } from '../../shared/problem'
import { reportProblem } from './output'
import { createProgram } from './program'

// The reader has had enough, as with `| head`.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? process.exitCode : 1),
)

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2
    else {
      reportProblem(problemOf(error))
      process.exitCode = error instanceof ProblemError && error.kind !== 'failed' ? 2 : 1
    }
  })
