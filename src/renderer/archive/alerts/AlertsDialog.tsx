import { Tabs } from '@mantine/core'
import { useState } from 'react'
import type { Alerting } from '../../../shared/archive'
import { call } from '../../api/client'
import { loadable } from '../../api/queries'
import { Loaded } from '../../common/Blank'
import { Dialog } from '../../common/Dialog'
import { AlertingFields } from './AlertingFields'
import { Deliveries } from './Deliveries'
import { MailForm } from './MailForm'
import { changing, useAlertSettings } from './queries'
import { SettingsForm } from './SettingsForm'

export function AlertsDialog({ onClose }: { onClose: () => void }) {
  const settings = loadable(useAlertSettings())
  return (
    <Dialog title="Alerts" size={620} onClose={onClose}>
      <Tabs defaultValue="deliveries" className="alert-tabs">
        <Tabs.List>
          <Tabs.Tab value="deliveries" data-autofocus>
            Deliveries
          </Tabs.Tab>
          <Tabs.Tab value="breakage">Broken sources</Tabs.Tab>
          <Tabs.Tab value="mail">Mail server</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="deliveries">
          <Deliveries />
        </Tabs.Panel>
        <Tabs.Panel value="breakage">
          <Loaded state={settings}>{({ breakage }) => <BreakageForm stored={breakage} />}</Loaded>
        </Tabs.Panel>
        <Tabs.Panel value="mail">
          <Loaded state={settings}>{({ mail }) => <MailForm stored={mail} />}</Loaded>
        </Tabs.Panel>
      </Tabs>
    </Dialog>
  )
}

function BreakageForm({ stored }: { stored: Alerting }) {
  const [alerting, setAlerting] = useState(stored)
  return (
    <SettingsForm onSave={() => changing(call('setBreakageAlerts', alerting))}>
      <span className="muted">
        When a source that has worked becomes broken or degraded, and when it works again. Those that go down together
        make one message.
      </span>
      <AlertingFields value={alerting} onChange={setAlerting} />
    </SettingsForm>
  )
}
