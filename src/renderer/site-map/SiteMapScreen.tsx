import { Button, NativeSelect, TextInput } from '@mantine/core'
import { IconFileExport, IconSitemap } from '@tabler/icons-react'
import { type Ref, useImperativeHandle, useRef, useState } from 'react'
import { typedAddress } from '../../shared/address'
import { counted } from '../../shared/counted'
import { LIMITS } from '../../shared/limits'
import { DEFAULT_MAP_PAGES, type MapProgress } from '../../shared/site-map'
import { addressError } from '../common/address'
import { Blank, Failed } from '../common/Blank'
import { download } from '../common/download'
import { shortAddress } from '../common/format'
import { Problems } from '../common/Problems'
import { Working } from '../common/Working'
import { type MapActions, MapView } from './MapView'
import { type Mapped, useMapping } from './useMapping'
import './site-map.css'

const PAGE_LIMITS = [50, DEFAULT_MAP_PAGES, 500, LIMITS.pagesPerScan]

export interface SiteMapHandle {
  focus(): void
  map(url: string): void
}

const exportLibrary = ({ map, libraryXml }: Mapped) =>
  download(`${new URL(map.start).hostname}-templates.xml`, libraryXml)

function Walking({ progress }: { progress: MapProgress | null }) {
  if (!progress) return <Working message="Reading the start page" share={0} />
  const { stage, done, total, url } = progress
  const message =
    stage === 'walking'
      ? `${done.toLocaleString('en')} of ${counted(total, 'page')} read`
      : `Comparing the pages of group ${done + 1} of ${total}`
  return <Working message={message} detail={shortAddress(url)} share={stage === 'walking' ? done / total : 1} />
}

export function SiteMapScreen({ ref, ...actions }: MapActions & { ref: Ref<SiteMapHandle> }) {
  const [address, setAddress] = useState('')
  const [pages, setPages] = useState(DEFAULT_MAP_PAGES)
  const { state, mapped, start, cancel } = useMapping()
  const field = useRef<HTMLInputElement>(null)
  const url = typedAddress(address)
  const error = addressError(address)

  useImperativeHandle(ref, () => ({
    focus: () => field.current?.focus(),
    map(wanted) {
      setAddress(wanted)
      start({ url: wanted, pages })
    },
  }))

  function renderBody() {
    if (state.kind === 'running') {
      return (
        <div className="blank walking">
          <Walking progress={state.progress} />
          <Button variant="default" onClick={cancel}>
            Cancel
          </Button>
        </div>
      )
    }
    if (mapped) {
      return (
        <>
          {state.kind === 'failed' && <Problems problems={[state.problem]} />}
          <MapView map={mapped.map} {...actions} />
        </>
      )
    }
    if (state.kind === 'failed') return <Failed problem={state.problem} />
    return (
      <Blank icon={IconSitemap} title="See how a site is built">
        Give its address. Feedwright walks it, sorts its pages into groups that are made alike, and writes the rules for
        a feed of the group that you choose.
      </Blank>
    )
  }

  return (
    <section className="site-map" aria-label="Site map">
      <form
        className="bar"
        onSubmit={(event) => {
          event.preventDefault()
          if (url) start({ url: url.href, pages })
        }}
      >
        <TextInput
          ref={field}
          size="xs"
          flex="0 1 440px"
          aria-label="Address of the site"
          placeholder="https://gazette.example/"
          inputMode="url"
          spellCheck={false}
          value={address}
          error={!!error}
          onChange={(event) => setAddress(event.target.value)}
        />
        <NativeSelect
          size="xs"
          aria-label="Pages to read"
          data={PAGE_LIMITS.map((limit) => ({ value: String(limit), label: `Up to ${counted(limit, 'page')}` }))}
          value={pages}
          onChange={(event) => setPages(Number(event.target.value))}
        />
        <Button type="submit" disabled={!url}>
          Map
        </Button>
        <span className="muted clip grow">{error}</span>
        <Button
          variant="default"
          leftSection={<IconFileExport size={14} />}
          disabled={!mapped || state.kind === 'running'}
          onClick={() => mapped && exportLibrary(mapped)}
        >
          Export templates as XML
        </Button>
      </form>
      {renderBody()}
    </section>
  )
}
