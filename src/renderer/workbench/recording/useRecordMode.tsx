import { Button } from '@mantine/core'
import type { PageInfo } from '../../../shared/api'
import type { ScriptOwner } from '../../../shared/recording'
import { withValue } from '../../../shared/source/edit'
import { allStartsOf, startsOf } from '../../../shared/source/types'
import { isSameOrigin } from '../../common/address'
import { notifyFailure } from '../../common/notify'
import { useShortcuts } from '../../common/shortcuts'
import { useStateOf } from '../../common/state'
import type { SourceFile } from '../configurator/sourceFile'
import type { ValidDraft } from '../configurator/useReading'
import type { PageConsole } from '../console/usePageConsole'
import type { Samples } from '../useSamples'
import { RecordButton } from './RecordButton'
import { RecordOutput } from './RecordOutput'
import { newTake, type Take } from './useRecording'

const LEAST_TEXT_LENGTH = 200
const MOST_TEXT_AROUND_LOGIN = 1000
const PASSWORD_FIELD = /<input[^<>]+type=["']?password/i

const asksForLogin = ({ source, status, problems }: PageInfo) =>
  PASSWORD_FIELD.test(source) || status === 401 || problems.some(({ code }) => /^log(?:in|ged)-/.test(code))

const isEmptyWithoutScripts = ({ kind, source, problems }: PageInfo, text: string) =>
  kind === 'html' &&
  problems.length === 0 &&
  text.length < LEAST_TEXT_LENGTH &&
  /<script/i.test(source) &&
  !PASSWORD_FIELD.test(source)

const isLoginPage = ({ source }: PageInfo, text: string) =>
  text.length < MOST_TEXT_AROUND_LOGIN && PASSWORD_FIELD.test(source)

const Offer = ({ action, onClick, children }: { action: string; onClick: () => void; children: string }) => (
  <div className="bar offer" data-tone="note" role="status">
    <span className="grow">{children}</span>
    <Button size="compact-xs" flex="none" onClick={onClick}>
      {action}
    </Button>
  </div>
)

interface Surroundings {
  draft: ValidDraft | undefined
  file: SourceFile
  pageConsole: PageConsole
  samples: Samples
  /** Whether the output pane shows the rendered page, with no other mode on. */
  hasRoom: boolean
  makeRoom(): void
}

/** Joins Record mode to the workbench. */
export function useRecordMode({ draft, file, pageConsole, samples, hasRoom, makeRoom }: Surroundings) {
  const { page, visit, views, isLoading } = pageConsole
  const [take, setTake] = useStateOf<Take | null>(draft?.id, null)
  if (take && !hasRoom) setTake(null)
  const starts = draft ? allStartsOf(draft.source) : []
  const ownUrl = visit && starts.some((start) => isSameOrigin(start, visit.url)) ? visit.url : undefined
  const configurator = samples.focus?.stage.configurator ?? 0

  function start(owner: ScriptOwner) {
    makeRoom()
    setTake(newTake(owner, ownUrl ?? starts[0] ?? ''))
  }

  function toggle() {
    if (take) {
      setTake(null)
      samples.release()
      // The page from before is not what the script leaves.
      const recorded = take.owner === 'login' ? undefined : draft?.source.configurators[take.owner]
      const [url] = recorded?.script ? startsOf(recorded) : []
      if (url) pageConsole.go({ url, isReload: true })
    } else if (draft) start(page && asksForLogin(page) ? 'login' : configurator)
  }
  useShortcuts({ record: toggle })

  function turnBrowserOn() {
    try {
      const path = ['request', 'browser']
      file.write(withValue(file.current()?.text ?? '', path, true), path)
    } catch (error) {
      notifyFailure(error)
    }
  }

  function renderOffer() {
    if (!ownUrl || !page || isLoading || views.kind !== 'ready') return null
    const { text } = views.value
    if (!draft?.source.login && isLoginPage(page, text)) {
      return (
        <Offer action="Record the login" onClick={() => start('login')}>
          This page asks for a login. Log in once, and scans will do the same.
        </Offer>
      )
    }
    const isPlain = !draft?.source.request?.browser && !draft?.source.configurators[configurator]?.script
    if (!isPlain || !isEmptyWithoutScripts(page, text)) return null
    return (
      <Offer
        action="Turn the browser on"
        onClick={() => {
          turnBrowserOn()
          samples.release()
        }}
      >
        This page is empty until its scripts have run. A browser runs them, at some 50 times the cost.
      </Offer>
    )
  }

  return {
    leave: () => setTake(null),
    button: <RecordButton isOn={false} isDisabled={!draft} onClick={toggle} />,
    offer: renderOffer(),
    output: take && draft && (
      <RecordOutput
        {...{ take, draft, file }}
        onOwner={start}
        onBrowser={turnBrowserOn}
        onLeave={toggle}
        onStopped={samples.trials.retry}
      />
    ),
  }
}
