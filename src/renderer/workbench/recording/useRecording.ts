import { randomId, useWindowEvent } from '@mantine/hooks'
import { useEffect, useEffectEvent, useRef } from 'react'
import { type Problem, problemOf } from '../../../shared/problem'
import {
  continues,
  type Gesture,
  type Recording,
  type RecordingRequest,
  type ScriptOwner,
  scriptOf,
  scriptPathOf,
} from '../../../shared/recording'
import { withValue } from '../../../shared/source/edit'
import { readSource } from '../../../shared/source/read'
import type { ScriptStep, Source } from '../../../shared/source/types'
import { call } from '../../api/client'
import { refreshStored } from '../../api/queries'
import { notifyFailure } from '../../common/notify'
import { useStateOf } from '../../common/state'
import type { SourceFile } from '../configurator/sourceFile'
import type { ValidDraft } from '../configurator/useReading'
import { EDITED_MEANWHILE } from '../teaching/useTeacher'

export type Recorder = ReturnType<typeof useRecording>

/** One spell of Record mode. */
export type Take = Pick<RecordingRequest, 'take' | 'owner' | 'url'>

interface State {
  recording: Recording | null
  /** The script that the tab was last asked to follow. */
  basis: string | null
  doing: 'replay' | Gesture['do'] | null
  problem: Problem | null
}

const UNPLAYED: State = { recording: null, basis: null, doing: null, problem: null }

const WRONG_FILE: Problem = {
  code: 'wrong-source-file',
  message: 'The source file has an error, so no step can be written into it.',
  fix: 'Correct it first.',
}

export const newTake = (owner: ScriptOwner, url: string): Take => ({ take: randomId(), owner, url })

/** A tab that does not hear of it is closed when it has been idle. */
const stop = ({ take }: Take) => call('stopRecording', { take }, { keepalive: true }).catch(() => null)

function basisOf(source: Source, owner: ScriptOwner): string {
  const start = owner === 'login' ? source.login?.url : source.configurators[owner]?.path[0]
  return JSON.stringify([scriptOf(source, owner), start, source.request])
}

interface Surroundings {
  take: Take
  draft: ValidDraft
  file: SourceFile
  /** The tab has been closed. */
  onStopped(): void
}

/** Keeps a tab of the scanner's browser in step with a script of the source file, and writes gestures into that. */
export function useRecording({ take, draft, file, onStopped }: Surroundings) {
  const { owner } = take
  const [state, setState] = useStateOf(take, UNPLAYED)
  const { recording, doing } = state
  const [textBefore] = useStateOf(take, draft.text)
  const live = useRef<Take>(null)
  const steps = scriptOf(draft.source, owner)
  const wanted = basisOf(draft.source, owner)

  /** To the last keystroke, which `draft` is not. */
  function latest() {
    const text = file.current()?.text ?? ''
    const read = readSource(text)
    return read.ok ? { text, source: read.source, basis: basisOf(read.source, owner) } : undefined
  }

  async function run(gesture?: Gesture) {
    const sent = latest()
    if (!sent) return setState((last) => ({ ...last, basis: last.basis ?? wanted, problem: WRONG_FILE }))
    setState((last) => ({ ...last, basis: sent.basis, doing: gesture?.do ?? 'replay', problem: null }))
    const request = { ...take, id: draft.id, text: sent.text }
    try {
      const next = await (gesture && recording
        ? call('record', { ...request, pageKey: recording.page.key, gesture })
        : call('replay', request))
      const edited = next.edit && readSource(next.edit.text)
      const isOvertaken = !!edited && file.current()?.text !== sent.text
      // The editor may hold another source by now.
      if (next.edit && !isOvertaken && live.current === take) file.write(next.edit.text, next.edit.path)
      const basis = edited?.ok ? basisOf(edited.source, owner) : sent.basis
      setState({ recording: next, basis, doing: null, problem: isOvertaken ? EDITED_MEANWHILE : null })
      // A correction of a password changes no text.
      if (gesture?.do === 'type') void refreshStored()
    } catch (error) {
      setState((last) => ({ ...last, doing: null, problem: problemOf(error) }))
    }
  }

  // A script that is being typed is not tried at every pause, since each try may be a login.
  const follow = useEffectEvent(() => {
    const now = latest()
    if (doing || (now?.basis ?? wanted) === state.basis) return
    const isTyping = !!document.activeElement?.closest('[data-pane="configurator"]')
    const [done, script] = [recording?.steps ?? [], now ? scriptOf(now.source, owner) : steps]
    const isUndone = script.length < done.length && continues(done, script)
    if (state.basis === null || (now && (!isTyping || isUndone))) void run()
  })
  useEffect(() => follow(), [take, wanted, doing])

  const stopped = useEffectEvent(onStopped)
  useEffect(() => {
    live.current = take
    return () => {
      live.current = null
      void stop(take).then(() => stopped())
    }
  }, [take])
  useWindowEvent('pagehide', () => void stop(take))

  function rewrite(script: ScriptStep[]) {
    try {
      const path = scriptPathOf(owner)
      file.write(withValue(file.current()?.text ?? '', path, script.length > 0 ? script : undefined), path)
    } catch (error) {
      notifyFailure(error)
    }
  }

  const isStale = !doing && state.basis !== null && wanted !== state.basis && latest()?.basis !== state.basis
  return {
    ...state,
    owner,
    steps,
    loggedIn: draft.source.login?.loggedIn,
    /** The script has been edited, and the page shows what it did before. */
    isStale,
    isReady: !!recording && !recording.failure && !doing && !isStale,
    perform: (gesture: Gesture) => void run(gesture),
    replay: () => void run(),
    amendLast: (change: Pick<ScriptStep, 'repeat' | 'optional'>) =>
      rewrite(steps.map((step, at) => (at === steps.length - 1 ? { ...step, ...change } : step))),
    keepOnly: (count: number) => rewrite(steps.slice(0, count)),
    /** Absent while the file is as Record mode found it. */
    undo: draft.text === textBefore ? undefined : file.undo,
  }
}
