import { useEffect, useEffectEvent, useRef, useState } from 'react'

const POLL_MS = 25

interface Props {
  title: string
  previewPath: string
  className?: string
  onOpen: (url: string) => void
  /** Called once the frame's document can be read. */
  onDocument?: (document: Document) => void
}

/** The only way that a site's markup is shown. No script runs inside, so its clicks and keys are handled from here. */
export const SandboxFrame = (props: Props) => <Frame key={props.previewPath} {...props} />

function Frame({ title, previewPath, className = '', onOpen, onDocument }: Props) {
  const frame = useRef<HTMLIFrameElement>(null)
  const [inner, setInner] = useState<Document>()
  const open = useEffectEvent(onOpen)
  const announce = useEffectEvent((document: Document) => onDocument?.(document))

  useEffect(() => {
    // The load event would wait for the slowest picture on the page.
    const timer = setInterval(() => {
      const document = frame.current?.contentDocument
      if (!document || document.URL === 'about:blank' || document.readyState === 'loading') return
      clearInterval(timer)
      setInner(document)
    }, POLL_MS)
    return () => clearInterval(timer)
  }, [])

  useEffect(() => {
    if (!inner) return
    const onClick = (event: MouseEvent) => {
      // Elements of the frame are not instances of this window's classes.
      const link = (event.target as Element).closest('a, area')
      if (!link) return
      event.preventDefault()
      const url = link.getAttribute('data-fw-href')
      if (url && event.type === 'click') open(url)
    }
    const onKeyDown = (event: KeyboardEvent) => {
      if (!frame.current?.dispatchEvent(new KeyboardEvent(event.type, event))) event.preventDefault()
    }
    const listening = new AbortController()
    const { signal } = listening
    inner.addEventListener('click', onClick, { signal })
    inner.addEventListener('auxclick', onClick, { signal })
    inner.addEventListener('keydown', onKeyDown, { signal })
    announce(inner)
    return () => listening.abort()
  }, [inner])

  return (
    <iframe
      ref={frame}
      className={`sandbox-frame ${className}`}
      title={title}
      sandbox="allow-same-origin"
      src={previewPath}
      data-pane-focus
    />
  )
}
