import { Button, Checkbox, Group, NativeSelect, TextInput } from '@mantine/core'
import { IconMail, IconWebhook, IconX } from '@tabler/icons-react'
import { useState } from 'react'
import type { Alerting, Channel } from '../../../shared/archive'
import { IconButton } from '../../common/IconButton'
import { askPermission } from './permission'
import { useAlertSettings } from './queries'
import { TestButton } from './TestButton'

const DESKTOP: Channel = { kind: 'desktop' }
const OTHER = 'other'
const TIMES = [
  { value: '', label: 'At once' },
  { value: '0 * * * *', label: 'In a digest, on the hour' },
  { value: '0 8 * * *', label: 'In a digest, daily at 8:00' },
  { value: '0 8 * * 1', label: 'In a digest, on Mondays at 8:00' },
  { value: OTHER, label: 'In a digest, at other times…' },
]
const KINDS = {
  webhook: { label: 'Webhook address', Glyph: IconWebhook, placeholder: 'https://chat.example/hooks/…' },
  email: { label: 'E-mail address', Glyph: IconMail, placeholder: 'desk@example.org' },
}

interface Props {
  value: Alerting
  onChange: (value: Alerting) => void
}

export function AlertingFields({ value, onChange }: Props) {
  const { channels, digest } = value
  const setChannels = (next: Channel[]) => onChange({ ...value, channels: next })
  const [hasAdded, setHasAdded] = useState(false)
  function add(channel: Channel) {
    setHasAdded(true)
    setChannels([...channels, channel])
  }
  function setDesktop(isOn: boolean) {
    if (isOn) askPermission()
    setChannels(isOn ? [...channels, DESKTOP] : channels.filter(({ kind }) => kind !== 'desktop'))
  }
  const hasDesktop = channels.some(({ kind }) => kind === 'desktop')
  const lacksMailServer = useAlertSettings().data?.mail === null && channels.some(({ kind }) => kind === 'email')

  return (
    <fieldset className="alerting">
      <legend className="caption">Alert by</legend>
      <div className="channel">
        <Checkbox
          className="grow"
          label="Desktop notification"
          checked={hasDesktop}
          onChange={(event) => setDesktop(event.target.checked)}
        />
        <TestButton channel={hasDesktop ? DESKTOP : null} label="desktop" />
      </div>
      {channels.map(
        (channel, at) =>
          channel.kind !== 'desktop' && (
            <AddressRow
              key={at}
              channel={channel}
              takesFocus={hasAdded}
              onChange={(next) => setChannels(next ? channels.with(at, next) : channels.toSpliced(at, 1))}
            />
          ),
      )}
      <Group gap="xs">
        <Button
          variant="default"
          leftSection={<IconWebhook size={14} />}
          onClick={() => add({ kind: 'webhook', url: '' })}
        >
          Add a webhook
        </Button>
        <Button variant="default" leftSection={<IconMail size={14} />} onClick={() => add({ kind: 'email', to: '' })}>
          Add an e-mail address
        </Button>
      </Group>
      {lacksMailServer && <p className="muted">E-mails wait until you set a mail server, under the sidebar’s bell.</p>}
      {channels.length > 0 && <DigestField digest={digest} onChange={(next) => onChange({ ...value, digest: next })} />}
    </fieldset>
  )
}

interface RowProps {
  channel: Exclude<Channel, { kind: 'desktop' }>
  takesFocus: boolean
  onChange: (channel: Channel | null) => void
}

function AddressRow({ channel, takesFocus, onChange }: RowProps) {
  const { label, Glyph, placeholder } = KINDS[channel.kind]
  const address = channel.kind === 'webhook' ? channel.url : channel.to
  return (
    <div className="channel">
      <TextInput
        size="xs"
        className="grow"
        aria-label={label}
        placeholder={placeholder}
        autoComplete="off"
        spellCheck={false}
        autoFocus={takesFocus}
        leftSection={<Glyph size={14} />}
        value={address}
        onChange={({ target: { value } }) =>
          onChange(channel.kind === 'webhook' ? { ...channel, url: value } : { ...channel, to: value })
        }
      />
      <IconButton icon={IconX} label={`Remove this ${label.toLowerCase()}`} onClick={() => onChange(null)} />
      <TestButton channel={address.trim() ? channel : null} label={channel.kind} />
    </div>
  )
}

function DigestField({ digest, onChange }: { digest: string | null; onChange: (digest: string | null) => void }) {
  const [isOther, setIsOther] = useState(() => !TIMES.some(({ value }) => value === (digest ?? '')))
  return (
    <Group gap="xs" align="end" grow>
      <NativeSelect
        size="xs"
        label="Send"
        data={TIMES}
        value={isOther ? OTHER : (digest ?? '')}
        onChange={({ target: { value } }) => {
          setIsOther(value === OTHER)
          onChange(value === OTHER ? '4h' : value || null)
        }}
      />
      {isOther && (
        <TextInput
          size="xs"
          label="A duration, or a cron line"
          placeholder="30m, or 0 7 * * 1-5"
          value={digest ?? ''}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Group>
  )
}
