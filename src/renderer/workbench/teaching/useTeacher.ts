import { useEffect, useEffectEvent, useMemo, useRef } from 'react'
import { type Problem, ProblemError, problemOf } from '../../../shared/problem'
import { readSource, sourceOrThrow } from '../../../shared/source/read'
import type { Aim, Mark, Taught } from '../../../shared/teaching'
import { call } from '../../api/client'
import { useStateOf } from '../../common/state'
import type { SourceFile } from '../configurator/sourceFile'
import type { Position } from './aims'
import { MarkMemory, ruleAt, withMark } from './MarkMemory'

export interface Teaching {
  position: Position
  aim: Aim
  mark: Mark
  /** What stands in for the marks of a rule that was not learned in this window. */
  basis?: () => Mark[] | Promise<Mark[]>
}

export type Outcome =
  | { kind: 'idle' }
  | { kind: 'working'; aim: Aim }
  | { kind: 'failed'; problem: Problem }
  /** It holds for as long as the file is `text`. */
  | { kind: 'taught'; aim: Aim; summary: string; text: string; isUnchanged: boolean }

const IDLE: Outcome = { kind: 'idle' }

export const EDITED_MEANWHILE: Problem = {
  code: 'edited-meanwhile',
  message: 'The file was edited meanwhile, so nothing was written.',
  fix: 'Your typing is kept. Try again if you still want the rule.',
}

/** Kept for as long as the editor keeps each source's undo history. */
const memories = new Map<string, MarkMemory>()

function memoryOf(id: string): MarkMemory {
  const memory = memories.get(id) ?? new MarkMemory()
  memories.set(id, memory)
  return memory
}

/** Turns marks into edits of the source file, one after another. */
export function useTeacher(sourceId: string | undefined, file: SourceFile) {
  const memory = useMemo(() => memoryOf(sourceId ?? ''), [sourceId])
  const [outcome, setOutcome] = useStateOf<Outcome>(sourceId, IDLE)
  const work = useRef({ queue: Promise.resolve(), cancel: new AbortController() })
  const current = useEffectEvent(() => file.current()?.text ?? '')
  const write = useEffectEvent(file.write)

  const cancel = useEffectEvent(() => {
    work.current.cancel.abort()
    work.current = { queue: Promise.resolve(), cancel: new AbortController() }
    setOutcome(IDLE)
  })
  useEffect(() => (sourceId === undefined ? undefined : cancel), [sourceId])

  async function learn(id: string, teaching: Teaching, signal: AbortSignal): Promise<Taught> {
    const { position, aim, mark, basis } = teaching
    const text = current()
    const source = sourceOrThrow(text)
    const recalled = memory.recall(text, source, position, aim)
    const marks = withMark(recalled.length > 0 ? recalled : ((await basis?.()) ?? []), mark)
    const { configurator, depth } = position
    const taught = await call('teach', { id, text, configurator, depth, aim, marks }, { signal })
    signal.throwIfAborted()
    if (current() !== text) {
      // Typing elsewhere in the file is worked around, but typing in this very rule has the last word.
      const now = readSource(current())
      if (now.ok && ruleAt(now.source, taught.path) === ruleAt(source, taught.path)) return learn(id, teaching, signal)
      throw new ProblemError(EDITED_MEANWHILE)
    }
    write(taught.text, taught.path)
    const written = current()
    memory.remember(written, sourceOrThrow(written), position, aim, taught.path, marks)
    setOutcome({ kind: 'taught', aim, summary: taught.summary, text: written, isUnchanged: written === text })
    return taught
  }

  function teach(teaching: Teaching, onTaught: (taught: Taught) => void): void {
    if (sourceId === undefined) return
    const { signal } = work.current.cancel
    work.current.queue = work.current.queue.then(async () => {
      if (signal.aborted) return
      setOutcome({ kind: 'working', aim: teaching.aim })
      try {
        onTaught(await learn(sourceId, teaching, signal))
      } catch (error) {
        if (!signal.aborted) setOutcome({ kind: 'failed', problem: problemOf(error) })
      }
    })
  }

  const isOutdated = outcome.kind === 'taught' && outcome.text !== file.current()?.text
  return { memory, outcome: isOutdated ? IDLE : outcome, teach, cancel: () => cancel() }
}
