import { Button, FileButton, Text, Textarea } from '@mantine/core'
import { useState } from 'react'
import { counted } from '../../../shared/counted'
import { LIMITS } from '../../../shared/limits'
import { call } from '../../api/client'
import { FormDialog } from '../../common/Dialog'
import { act, notify, warn } from '../../common/notify'
import { checkText } from '../recording/wording'
import type { SourceFile } from './sourceFile'

interface Props {
  file: SourceFile
  hasLogin: boolean
  /** Pages may now be other than they were. */
  onChanged: () => void
  onClose: () => void
}

export function CookiesDialog({ file, hasLogin, onChanged, onClose }: Props) {
  const [cookies, setCookies] = useState('')

  async function paste() {
    const draft = file.current()
    if (!draft) return
    const { kept, check, edit } = await call('pasteCookies', { ...draft, cookies })
    if (edit) file.write(edit.text, edit.path)
    act(async () => onChanged())
    const keptText = `Kept ${counted(kept, 'cookie')}.`
    if (check.outcome === 'sound') notify(`${keptText} The source is logged in.`)
    else if (hasLogin) warn(`${keptText} But “loggedIn” ${checkText(check)}`)
    else warn(`${keptText} No sign of a login was found. Add “login: { loggedIn: … }” to be told when they expire.`)
  }

  function clear() {
    const draft = file.current()
    if (draft) act(() => call('clearCookies', draft).then(onChanged))
    onClose()
  }

  async function read(chosen: File | null) {
    if (chosen && chosen.size > LIMITS.pastedCookieBytes) warn(`${chosen.name} is too large to be a file of cookies.`)
    else if (chosen) setCookies(await chosen.text())
  }

  const aside = (
    <>
      <FileButton accept=".txt,.json" onChange={read}>
        {(props) => (
          <Button variant="default" {...props}>
            Open a file…
          </Button>
        )}
      </FileButton>
      <Button variant="subtle" onClick={clear}>
        Forget the cookies
      </Button>
    </>
  )
  return (
    <FormDialog
      title="Cookies"
      size={620}
      submitLabel="Use these"
      canSubmit={cookies.trim() !== ''}
      onSubmit={paste}
      {...{ aside, onClose }}
    >
      <Text>
        Log in with your own browser, and press F12. Under Network, reload the page, right-click its request, and choose
        “Copy as cURL”.
      </Text>
      <Textarea
        data-autofocus
        label="Paste it here"
        description="Or a Cookie header, cookies.txt, an extension’s JSON, or the rows of the browser’s cookie table."
        rows={5}
        autoComplete="off"
        spellCheck={false}
        classNames={{ input: 'mono' }}
        value={cookies}
        onChange={(event) => setCookies(event.target.value)}
      />
      <Text c="dimmed">Only this site’s cookies are kept. They are never shown again, and never exported.</Text>
    </FormDialog>
  )
}
