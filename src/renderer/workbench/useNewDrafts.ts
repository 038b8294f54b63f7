import { useEffect, useEffectEvent, useState } from 'react'
import { freeId } from '../../shared/source/id'
import { type FeedPlan, idFor, plannedText, starterText } from './sources/starter'
import type { Sources } from './sources/useSources'
import type { Findings, SoundSuggestion } from './suggestion/useSuggest'

interface Listeners {
  onCreated(): void
  onBrowse(): void
}

/** The ways that a source begins. A draft that comes with rules is browsed as soon as it is the open one. */
export function useNewDrafts(sources: Sources, openId: string | undefined, { onCreated, onBrowse }: Listeners) {
  const [idToBrowse, browseOnceOpen] = useState<string | null>(null)
  const browse = useEffectEvent(onBrowse)
  useEffect(() => {
    if (idToBrowse !== openId) return
    browseOnceOpen(null)
    browse()
  }, [idToBrowse, openId])

  function create(wantedId: string, text: string, findings?: Findings): string {
    const id = freeId(wantedId, sources.isTaken)
    sources.create(id, text, findings)
    onCreated()
    return id
  }

  return {
    browseOnceOpen,
    byHand: (url: URL) => create(idFor(url), starterText(url)),
    fromPlan: (plan: FeedPlan) => browseOnceOpen(create(idFor(new URL(plan.url)), plannedText(plan))),
    fromSuggestion(suggestion: SoundSuggestion) {
      const { id, text, list, otherLists } = suggestion
      browseOnceOpen(create(id, text, { suggestion, lists: [list, ...otherLists] }))
    },
    rewrite(id: string, findings: Findings) {
      sources.create(id, findings.suggestion.text, findings)
      browseOnceOpen(id)
    },
  }
}
