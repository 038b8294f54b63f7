import { IconTextSize } from '@tabler/icons-react'
import { useVirtualizer } from '@tanstack/react-virtual'
import { type MouseEvent, type ReactNode, useMemo, useRef } from 'react'
import { AddressLink } from '../../common/AddressLink'
import { Blank } from '../../common/Blank'

const BLOCK_LINES = 400
const LINE_HEIGHT_PX = 20
/** A link's number with its first word, or its address under References. */
const LINK = /\[(\d+)\][^\s[]*|http(?<=^ *(\d+)\. http)\S+$/gm

interface Props {
  text: string
  links: string[]
  onOpen: (url: string) => void
  /** Called when the mouse ends a selection. Links are then plain text. */
  onSelect?: (value: string, end: DOMRect) => void
}

function withLinks(block: string, links: string[], onOpen: Props['onOpen']): ReactNode[] {
  const parts: ReactNode[] = []
  let done = 0
  for (const { 0: mark, 1: number, 2: reference, index } of block.matchAll(LINK)) {
    const url = links[Number(number ?? reference) - 1]
    if (!url) continue
    parts.push(
      block.slice(done, index),
      <AddressLink key={index} url={url} onOpen={onOpen}>
        {mark}
      </AddressLink>,
    )
    done = index + mark.length
  }
  return [...parts, block.slice(done)]
}

/** The page as Lynx shows it. A long one is drawn a block at a time. */
export function TextView({ text, links, onOpen, onSelect }: Props) {
  const scroller = useRef<HTMLElement>(null)
  const lines = useMemo(() => text.split('\n'), [text])
  const blocks = useVirtualizer({
    count: Math.ceil(lines.length / BLOCK_LINES),
    getScrollElement: () => scroller.current,
    estimateSize: () => BLOCK_LINES * LINE_HEIGHT_PX,
  })

  function reportSelection({ clientX, clientY }: MouseEvent) {
    // The numbers of links are ours, not the page's.
    const value = getSelection()
      ?.toString()
      .replace(/\[\d+\]/g, '')
      .replace(/\s+/g, ' ')
      .trim()
    if (value) onSelect?.(value, new DOMRect(clientX, clientY - LINE_HEIGHT_PX / 2, 0, LINE_HEIGHT_PX))
  }

  if (!text.trim()) return <Blank icon={IconTextSize} title="This page has no text" />

  return (
    <section
      ref={scroller}
      className="scroll text-view"
      aria-label="Text of the page"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      data-pane-focus
      onMouseUp={reportSelection}
    >
      <div style={{ height: blocks.getTotalSize() }}>
        {blocks.getVirtualItems().map(({ index, start }) => (
          <pre key={index} ref={blocks.measureElement} data-index={index} style={{ top: start }}>
            {withLinks(
              `${lines.slice(index * BLOCK_LINES, (index + 1) * BLOCK_LINES).join('\n')}\n`,
              onSelect ? [] : links,
              onOpen,
            )}
          </pre>
        ))}
      </div>
    </section>
  )
}
