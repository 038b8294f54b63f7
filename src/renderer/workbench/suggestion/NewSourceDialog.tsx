import { Button, Group, Stack, TextInput } from '@mantine/core'
import { IconClick, IconPencil, IconSitemap } from '@tabler/icons-react'
import { useState } from 'react'
import { typedAddress } from '../../../shared/address'
import { addressError } from '../../common/address'
import { BusyButton } from '../../common/BusyButton'
import { Dialog } from '../../common/Dialog'
import { Problems } from '../../common/Problems'
import type { Entry } from '../sources/entries'
import { CandidateLists, OwnFeed, Reading, Twin } from './parts'
import { type SoundSuggestion, useSuggest } from './useSuggest'

export interface NewSourceActions {
  onSuggested: (suggestion: SoundSuggestion) => void
  onByHand: (url: URL) => void
  onMark: (url: URL) => void
  onMapSite: (url: string) => void
}

interface Props extends NewSourceActions {
  startingAt: (address: string) => Entry | undefined
  onOpenSource: (id: string) => void
  onClose: () => void
}

export function NewSourceDialog({
  startingAt,
  onSuggested,
  onByHand,
  onMark,
  onMapSite,
  onOpenSource,
  onClose,
}: Props) {
  const closing =
    <Value,>(action: (value: Value) => void) =>
    (value: Value) => {
      onClose()
      action(value)
    }
  const [address, setAddress] = useState('')
  const { isRunning, progress, problem, unsound, start, reset } = useSuggest(closing(onSuggested))
  const url = typedAddress(address)
  const twin = url && startingAt(url.href)
  const [feed] = unsound?.feeds ?? []

  return (
    <Dialog title="New source" size={720} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault()
          if (url && !isRunning) start({ url: url.href })
        }}
      >
        <Stack gap="sm">
          <TextInput
            data-autofocus
            label="Address"
            description="A site, or its page that lists what you want to follow. Feedwright writes the rules and tries them."
            placeholder="https://gazette.example/news/"
            inputMode="url"
            spellCheck={false}
            value={address}
            error={addressError(address)}
            onChange={(event) => {
              setAddress(event.target.value)
              reset()
            }}
          />
          {twin && <Twin entry={twin} onOpen={closing(onOpenSource)} />}
          {isRunning && <Reading progress={progress} />}
          {problem && <Problems problems={[problem]} />}
          {feed && <OwnFeed feed={feed} />}
          {unsound && unsound.otherLists.length > 0 && (
            <>
              <h3 className="caption">Lists that you can still try</h3>
              <CandidateLists lists={unsound.otherLists} onTake={(list) => start({ url: unsound.url, list })} />
            </>
          )}
          <Group gap="xs" mt={4}>
            <Button
              variant="default"
              title="Click the values that you want, such as a product’s price or a thread’s posts"
              leftSection={<IconClick size={14} />}
              disabled={!url}
              onClick={() => url && closing(onMark)(url)}
            >
              Teach by clicks
            </Button>
            <Button
              variant="default"
              leftSection={<IconPencil size={14} />}
              disabled={!url}
              onClick={() => url && closing(onByHand)(url)}
            >
              Start by hand
            </Button>
            <Button
              variant="default"
              leftSection={<IconSitemap size={14} />}
              disabled={!url}
              onClick={() => url && closing(onMapSite)(url.href)}
            >
              Map the site
            </Button>
            <Button variant="default" ml="auto" onClick={isRunning ? reset : onClose}>
              Cancel
            </Button>
            <BusyButton type="submit" disabled={!url} loading={isRunning}>
              {problem ? 'Try again' : 'Make a feed'}
            </BusyButton>
          </Group>
        </Stack>
      </form>
    </Dialog>
  )
}
