import { Anchor, Modal } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { call } from '../api/client'
import { loadable } from '../api/queries'

function Picture({ path }: { path: string }) {
  const query = useQuery({ queryKey: ['screenshot', path], queryFn: () => call('getScreenshot', { path }), gcTime: 0 })
  const picture = loadable<{ dataUrl: string }>(query)
  if (picture.kind === 'loading') return <p role="status">Loading the screenshot…</p>
  if (picture.kind === 'failed') return <p role="alert">{`${picture.problem.message} ${picture.problem.fix}`}</p>
  return <img className="screenshot" src={picture.value.dataUrl} alt="The page as it stood when the step failed" />
}

/** Opens the picture of a page on which a script has failed. */
export function Screenshot({ path }: { path: string }) {
  const [isOpen, setOpen] = useState(false)
  return (
    <>
      <Anchor component="button" type="button" inherit underline="always" onClick={() => setOpen(true)}>
        Show screenshot
      </Anchor>
      <Modal opened={isOpen} onClose={() => setOpen(false)} title="The page when the step failed" size={800}>
        <Picture path={path} />
      </Modal>
    </>
  )
}
