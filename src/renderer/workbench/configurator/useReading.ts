import { useMemo } from 'react'
import type { DraftRef } from '../../../shared/api'
import { readSource } from '../../../shared/source/read'
import type { Source } from '../../../shared/source/types'
import { useLastKnown } from '../../common/state'

export interface ValidDraft extends DraftRef {
  source: Source
}

/** What the open source's text says. While it has errors, `draft` is the last text that had none. */
export function useReading(open: DraftRef | undefined) {
  const { id, text } = open ?? {}
  const reading = useMemo(() => (text === undefined ? undefined : readSource(text)), [text])
  const valid = useMemo(
    (): ValidDraft | undefined => (id && text && reading?.ok ? { id, text, source: reading.source } : undefined),
    [id, text, reading],
  )
  const lastValid = useLastKnown(valid)
  return { reading, isValid: !!valid, draft: lastValid?.id === id ? lastValid : undefined }
}
