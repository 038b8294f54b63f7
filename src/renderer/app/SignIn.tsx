import { Button, Group, PasswordInput } from '@mantine/core'
import { useState } from 'react'
import { refreshPulse } from '../api/queries'
import { keepToken } from '../api/token'

/** For a window that was opened with no token, or whose server has been given another. */
export function SignIn() {
  const [text, setText] = useState('')
  const [isRefused, setIsRefused] = useState(false)

  async function signIn() {
    keepToken(text)
    await refreshPulse()
    // Only seen if the form is still there.
    setIsRefused(true)
  }

  return (
    <form action={signIn}>
      <Group gap="xs" align="start" justify="center" m="xs">
        <PasswordInput
          aria-label="Token"
          placeholder="Token"
          autoComplete="current-password"
          w={280}
          size="xs"
          value={text}
          error={isRefused && 'That is not its token.'}
          onChange={({ target }) => {
            setText(target.value)
            setIsRefused(false)
          }}
        />
        <Button type="submit" disabled={!text.trim()}>
          Sign in
        </Button>
      </Group>
    </form>
  )
}
