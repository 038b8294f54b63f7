import { Loader, TextInput } from '@mantine/core'
import { IconArrowLeft, IconArrowRight, IconReload } from '@tabler/icons-react'
import type { FormEvent } from 'react'
import { typedAddress } from '../../../shared/address'
import { type PageInfo, TAG_LISTS } from '../../../shared/api'
import { formatBytes, formatMs, readableAddress } from '../../common/format'
import { IconButton } from '../../common/IconButton'
import { useStateOf } from '../../common/state'
import { Pane } from '../Pane'
import { FEED_VIEWS, PAGE_VIEWS, VIEW_LABELS, type View } from '../views'
import type { PageConsole } from './usePageConsole'
import './console.css'

interface Props {
  pageConsole: PageConsole
  view: View
  feedCounts: Partial<Record<View, number>>
  onView: (view: View) => void
  onOpen: (url: string) => void
  onMove: (step: 1 | -1) => void
  onReload: () => void
}

export function ConsolePane({ pageConsole, view, feedCounts, onView, onOpen, onMove, onReload }: Props) {
  const { visit, page, problem, isLoading, views } = pageConsole
  const address = (isLoading ? undefined : page?.url) ?? visit?.url ?? ''
  const [typed, setTyped] = useStateOf<string | null>(visit, null)
  const [isRefused, setIsRefused] = useStateOf<boolean>(typed, false)

  function submit(event: FormEvent) {
    event.preventDefault()
    const text = typed ?? address
    const url = /^[/?]/.test(text) ? URL.parse(text, address) : typedAddress(text)
    if (url) onOpen(url.href)
    else setIsRefused(true)
  }

  const choice = (name: View, count?: number) => (
    <button key={name} type="button" className="choice" aria-pressed={view === name} onClick={() => onView(name)}>
      {VIEW_LABELS[name]} {count !== undefined && <span className="muted">{count.toLocaleString('en')}</span>}
    </button>
  )

  const tools = (
    <>
      <span className="grow" />
      <IconButton icon={IconArrowLeft} label="Back" disabled={!pageConsole.canGoBack} onClick={() => onMove(-1)} />
      <IconButton
        icon={IconArrowRight}
        label="Forward"
        disabled={!pageConsole.canGoForward}
        onClick={() => onMove(1)}
      />
      <IconButton icon={IconReload} label="Download the page again" disabled={!visit} onClick={onReload} />
    </>
  )

  return (
    <Pane name="console" label="Page console" tools={tools}>
      <div className="scroll console">
        <form onSubmit={submit}>
          <TextInput
            data-pane-focus
            size="xs"
            aria-label="Page address"
            placeholder="Type an address and press Enter"
            inputMode="url"
            spellCheck={false}
            value={typed ?? readableAddress(address)}
            error={isRefused && 'This is not an http or https address.'}
            rightSection={isLoading && <Loader size={12} aria-label="Loading" />}
            onFocus={(event) => event.target.select()}
            onChange={(event) => setTyped(event.target.value)}
            onKeyDown={(event) => event.key === 'Escape' && setTyped(null)}
          />
        </form>
        <output className="page-facts muted" aria-label="Page facts">
          {page ? <Facts page={page} /> : <span>{problem ? 'The page could not be read' : 'No page yet'}</span>}
        </output>
        <fieldset className="choices segmented" aria-label="View">
          {PAGE_VIEWS.map((name) => choice(name))}
        </fieldset>
        <fieldset className="choices">
          <legend className="caption">Tag lists</legend>
          {TAG_LISTS.map((name) => choice(name, views.kind === 'ready' ? views.value.tags[name].length : undefined))}
        </fieldset>
        <fieldset className="choices">
          <legend className="caption">Feed</legend>
          {FEED_VIEWS.map((name) => choice(name, feedCounts[name]))}
        </fieldset>
      </div>
    </Pane>
  )
}

function Facts({ page }: { page: PageInfo }) {
  return (
    <>
      <span className="pill" data-tone={page.status < 400 ? 'good' : 'bad'} title="HTTP status">
        {page.status}
      </span>
      <span title="Kind">{page.kind.toUpperCase()}</span>
      <span title="Size">{formatBytes(page.bytes)}</span>
      <span title="Encoding">{page.encoding}</span>
      <span title="Time to download">{formatMs(page.elapsedMs)}</span>
    </>
  )
}
