import { Button, Group, NativeSelect, TextInput } from '@mantine/core'
import { useState } from 'react'
import { type AlertApi, isSameLogin, MAIL_PORTS, MAIL_SECURITIES, type MailServer } from '../../../shared/archive'
import { call } from '../../api/client'
import { notifyFailure } from '../../common/notify'
import { changing } from './queries'
import { SettingsForm } from './SettingsForm'
import { TestButton } from './TestButton'

const BLANK: MailServer = { host: '', port: MAIL_PORTS.starttls, security: 'starttls', user: null, from: '' }
const SECURITY_NAMES = { starttls: 'STARTTLS', tls: 'TLS', none: 'None' }

export function MailForm({ stored }: { stored: ReturnType<AlertApi['getAlertSettings']>['mail'] }) {
  const [mail, setMail] = useState<MailServer>(stored ?? BLANK)
  const [password, setPassword] = useState('')
  const [testAddress, setTestAddress] = useState('')
  const change = (part: Partial<MailServer>) => setMail({ ...mail, ...part })
  const keepsPassword = !!stored?.hasPassword && isSameLogin(stored, mail)

  async function save() {
    await changing(call('setMailServer', { mail, password: password || undefined }))
    setPassword('')
  }
  const forget = () => changing(call('setMailServer', { mail: null })).then(() => setMail(BLANK), notifyFailure)
  function chooseSecurity(value: string) {
    const security = MAIL_SECURITIES.find((each) => each === value) ?? mail.security
    change({ security, port: mail.port === MAIL_PORTS[mail.security] ? MAIL_PORTS[security] : mail.port })
  }

  const aside = stored && (
    <Button variant="default" onClick={forget}>
      Forget the server
    </Button>
  )
  return (
    <SettingsForm onSave={save} aside={aside}>
      <Group gap="xs" wrap="nowrap">
        <TextInput
          size="xs"
          className="grow"
          label="SMTP server"
          placeholder="smtp.example.org"
          required
          withAsterisk={false}
          value={mail.host}
          onChange={(event) => change({ host: event.target.value })}
        />
        <NativeSelect
          size="xs"
          label="Security"
          data={MAIL_SECURITIES.map((value) => ({ value, label: SECURITY_NAMES[value] }))}
          value={mail.security}
          onChange={(event) => chooseSecurity(event.target.value)}
        />
        <TextInput
          size="xs"
          w={80}
          label="Port"
          type="number"
          min={1}
          max={65_535}
          required
          withAsterisk={false}
          value={mail.port || ''}
          onChange={(event) => change({ port: Number(event.target.value) })}
        />
      </Group>
      <Group gap="xs" grow>
        <TextInput
          size="xs"
          label="User"
          placeholder="None"
          autoComplete="off"
          value={mail.user ?? ''}
          onChange={(event) => change({ user: event.target.value || null })}
        />
        <TextInput
          size="xs"
          label="Password"
          type="password"
          autoComplete="new-password"
          placeholder={keepsPassword ? 'Stored' : undefined}
          disabled={mail.user === null}
          required={!keepsPassword}
          withAsterisk={false}
          value={password}
          onChange={(event) => setPassword(event.target.value)}
        />
      </Group>
      <TextInput
        size="xs"
        label="Sender’s address"
        placeholder="feedwright@example.org"
        value={mail.from}
        onChange={(event) => change({ from: event.target.value })}
      />
      <div className="channel">
        <TextInput
          size="xs"
          className="grow"
          label="Save, and try it on"
          placeholder="you@example.org"
          value={testAddress}
          onChange={(event) => setTestAddress(event.target.value)}
        />
        <TestButton
          channel={testAddress.trim() ? { kind: 'email', to: testAddress } : null}
          label="email"
          prepare={save}
        />
      </div>
    </SettingsForm>
  )
}
