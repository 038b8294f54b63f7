import { Button, Checkbox, Loader } from '@mantine/core'
import { IconCheck } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { Problems } from '../../common/Problems'
import { keyNames } from '../../common/shortcuts'
import type { Tool } from './RecordOverlay'
import type { Recorder } from './useRecording'
import { checkText, ruleName, stepName } from './wording'

const DOING: Record<NonNullable<Recorder['doing']>, string> = {
  replay: 'Carrying out the script in the browser…',
  click: 'Clicking…',
  type: 'Typing…',
  select: 'Selecting…',
  scroll: 'Scrolling…',
  wait: 'Waiting…',
  extract: 'Taking the items…',
  mark: 'Trying it on the site’s pages…',
}

const ASKED = {
  wait: 'Click what the script should wait for.',
  extract: 'Click one of the messages. They are taken as they stand now, before the next step.',
  mark: 'Click something that only members see, on every page.',
}

interface Props {
  recorder: Recorder
  tool: Tool
  onTool: (tool: Tool) => void
  onBrowser: () => void
  onDone: () => void
}

const Action = ({ children, ...rest }: { children: string; variant?: string; onClick: () => void }) => (
  <Button variant="default" size="compact-xs" flex="none" {...rest}>
    {children}
  </Button>
)

function LastStep({ recorder: { steps, amendLast } }: Pick<Props, 'recorder'>) {
  const last = steps.at(-1)
  const option = (key: 'repeat' | 'optional', label: string, title: string) => (
    <Checkbox
      size="xs"
      flex="none"
      {...{ label }}
      wrapperProps={{ title }}
      checked={!!last?.[key]}
      onChange={(event) => amendLast({ [key]: event.target.checked || undefined })}
    />
  )
  if (!last || last.do === 'extract') return null
  return (
    <>
      {(last.do === 'click' || last.do === 'scroll') &&
        option('repeat', 'Repeat until nothing new', 'For “load more” and endless pages')}
      {last.do !== 'scroll' &&
        option('optional', 'Optional', 'Go on if it is not there, as with a notice about cookies')}
    </>
  )
}

/** Says what has happened and what to do next, above the page in Record mode. */
export function RecordBar({ recorder, tool, onTool, onBrowser, onDone }: Props) {
  const { recording, steps, doing, owner, loggedIn } = recorder
  const { check, failure } = recording ?? {}
  const last = steps.at(-1)
  const named = (name: string, text: string) => (
    <>
      <bdi className="mono">{name}</bdi> {text}
    </>
  )
  const pick = (label: string) => <Action onClick={() => onTool('mark')}>{label}</Action>
  const done = (
    <Action variant="filled" onClick={onDone}>
      Done
    </Action>
  )

  function contents(): { status: ReactNode; actions?: ReactNode; tone?: string } {
    if (doing) return { status: DOING[doing] }
    const replay = <Action onClick={recorder.replay}>{recorder.isStale ? 'Replay' : 'Try again'}</Action>
    if (recorder.isStale) return { status: 'The script has been edited.', actions: replay, tone: 'warn' }
    if (!recording) return { status: 'The page could not be opened.', actions: replay, tone: 'warn' }
    if (failure) {
      const count = recording.steps.length
      const cut = <Action onClick={() => recorder.keepOnly(count)}>{`Record anew from step ${count + 1}`}</Action>
      return {
        status: `The script stops at step ${count + 1}.`,
        actions: (
          <>
            {replay}
            {cut}
          </>
        ),
        tone: 'warn',
      }
    }
    if (tool !== 'act') {
      return { status: ASKED[tool], actions: <Action onClick={() => onTool('act')}>Cancel</Action> }
    }
    if (check?.outcome === 'missed') {
      const status = 'No sign of a login yet. Go on, or click a field to correct it.'
      return { status, actions: pick('I am logged in…') }
    }
    if (check && loggedIn) {
      const isSound = check.outcome === 'sound'
      const status = (
        <>
          {isSound && <strong>Logged in. </strong>}
          {named(ruleName(loggedIn), checkText(check))}
        </>
      )
      const actions = (
        <>
          {check.outcome === 'unseen' && <Action onClick={onBrowser}>Turn the browser on</Action>}
          {pick('Pick another…')}
          {isSound && done}
        </>
      )
      return { status, actions, tone: isSound ? 'good' : 'warn' }
    }
    if (last)
      return {
        status: (
          <>
            Step {steps.length}: {named(stepName(last), '')}
          </>
        ),
        actions: (
          <>
            <LastStep recorder={recorder} />
            {owner !== 'login' && done}
          </>
        ),
      }
    return {
      status:
        owner === 'login'
          ? 'Log in as you always do: click a field to type in it.'
          : 'Click and type as you would on the site. Each action becomes a step.',
    }
  }

  const { status, actions, tone } = contents()
  return (
    <>
      <section className="bar mark-bar" aria-label="Recording" data-tone={tone}>
        <div className="mark-status grow">
          {doing && <Loader size={12} flex="none" />}
          {tone === 'good' && <IconCheck size={14} stroke={2.5} />}
          <output className="muted clip" aria-label="Last step">
            {status}
          </output>
          {!doing && recorder.undo && (
            <button type="button" className="link" title={keyNames('mod+Z').join('+')} onClick={recorder.undo}>
              Undo
            </button>
          )}
        </div>
        {actions}
      </section>
      <Problems problems={doing ? [] : [recorder.problem ?? failure ?? []].flat()} />
    </>
  )
}
