import { Button } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { type Ref, use, useImperativeHandle, useRef } from 'react'
import { loadable } from '../api/queries'
import { MailForm } from '../archive/alerts/MailForm'
import { useAlertSettings } from '../archive/alerts/queries'
import { Failed, Loaded, Loading } from '../common/Blank'
import { IsOnScreen } from '../common/Screen'
import { BrowserForm } from './BrowserForm'
import { DataFolder } from './DataFolder'
import { LoginSwitch } from './LoginSwitch'
import { PacingForm } from './PacingForm'
import { ProxyForm } from './ProxyForm'
import { settingsQuery } from './queries'
import { RetentionForm } from './RetentionForm'
import { Section } from './Section'
import './settings.css'

export interface SettingsHandle {
  focus(): void
}

/** Out of sight it keeps nothing, so it shows what is stored each time. */
export function SettingsScreen({ ref }: { ref: Ref<SettingsHandle> }) {
  const root = useRef<HTMLDivElement>(null)
  useImperativeHandle(ref, () => ({ focus: () => root.current?.focus() }))
  if (!use(IsOnScreen)) return null
  return (
    <div ref={root} className="settings" tabIndex={-1}>
      <Sections />
    </div>
  )
}

function Sections() {
  const query = useQuery(settingsQuery)
  const state = loadable(query)
  const alerts = loadable(useAlertSettings())
  if (state.kind === 'loading') return <Loading />
  if (state.kind === 'failed')
    return <Failed problem={state.problem} action={<Button onClick={() => query.refetch()}>Try again</Button>} />

  const { dataFolder, desktop, delayMs, givenDelayMs, proxy, browser, retentionDays } = state.value
  return (
    <>
      <Section title="Data folder" about="Your sources, items, secrets and these settings.">
        <DataFolder {...{ dataFolder, desktop }} />
      </Section>
      {desktop && (
        <Section title="Start at login" about="It starts in the tray, with no window.">
          <LoginSwitch isOn={desktop.startsAtLogin} />
        </Section>
      )}
      <Section
        title="Pacing"
        about="Such as 500ms or 2s, for sources that name no delay. A site may ask for a longer one."
      >
        <PacingForm {...{ delayMs, givenDelayMs }} />
      </Section>
      <Section
        title="Proxy"
        about="HTTP or SOCKS5, for sources that name none. It can read what goes to http:// sites, secrets too. Intranet hosts are not sent through it."
      >
        <ProxyForm stored={proxy} />
      </Section>
      <Section title="Browser" about="Chrome, Edge or Chromium, for pages that need their scripts run.">
        <BrowserForm stored={browser} />
      </Section>
      <Section title="Retention" about="Older items are purged once a day. You are asked before any goes at once.">
        <RetentionForm stored={retentionDays} />
      </Section>
      <Section title="Mail" about="The server that sends your alerts by e-mail.">
        <Loaded state={alerts}>{({ mail }) => <MailForm stored={mail} />}</Loaded>
      </Section>
    </>
  )
}
