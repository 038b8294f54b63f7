import { TextInput } from '@mantine/core'
import { useState } from 'react'
import type { Settings } from '../../shared/settings'
import { call } from '../api/client'
import { saving } from './queries'
import { RowForm } from './RowForm'

export function ProxyForm({ stored }: { stored: Settings['proxy'] }) {
  // Once saved, the fields show what was stored, which has no password in its address.
  const [typed, setTyped] = useState<{ address?: string; user?: string; password?: string }>({})
  const { address = stored?.address ?? '', user = stored?.user ?? '', password = '' } = typed
  const keepsPassword = stored?.hasPassword && stored.address === address && stored.user === user

  async function save() {
    const proxy = address.trim() ? { address, user: user || null } : null
    await saving(call('setProxy', { proxy, password: password || undefined }))
    setTyped({})
  }
  return (
    <RowForm onSave={save}>
      <TextInput
        size="xs"
        className="grow"
        label="Proxy’s address"
        placeholder="None, or http://host:3128"
        autoComplete="off"
        spellCheck={false}
        value={address}
        onChange={(event) => setTyped({ ...typed, address: event.target.value })}
      />
      <TextInput
        size="xs"
        w={120}
        label="User"
        placeholder="None"
        autoComplete="off"
        value={user}
        onChange={(event) => setTyped({ ...typed, user: event.target.value })}
      />
      <TextInput
        size="xs"
        w={120}
        label="Password"
        type="password"
        autoComplete="new-password"
        placeholder={keepsPassword ? 'Stored' : undefined}
        disabled={!user}
        value={password}
        onChange={(event) => setTyped({ ...typed, password: event.target.value })}
      />
    </RowForm>
  )
}
