import { useDidUpdate } from '@mantine/hooks'
import { useEffect, useEffectEvent, useMemo, useState } from 'react'
import { useShortcuts } from '../../common/shortcuts'
import type { Highlight } from '../output/PageOutput'
import { focusPane } from '../paneFocus'
import { isPageView, type View } from '../views'
import { fieldName } from './aims'
import { CategoryDialog } from './CategoryDialog'
import { placesOf } from './labels'
import type { MarkActions } from './MarkBar'
import { useGrid } from './useGrid'
import { type MarkingSurroundings, useMarking } from './useMarking'
import { usePick } from './usePick'
import { useUndoKeys } from './useUndoKeys'
import './teaching.css'

interface Surroundings extends MarkingSurroundings {
  view: View
  onView(view: View): void
  onBrowse(): void
  onStartSource(url: URL): void
  /** The search for a category has replaced the path. */
  onNewPath(): void
}

/** Joins Mark mode, the grid and the search for a category to the workbench. */
export function useTeaching({ view, onView, onBrowse, onStartSource, onNewPath, ...surroundings }: Surroundings) {
  const { draft, file, samples, pageConsole } = surroundings
  const marking = useMarking({
    ...surroundings,
    onOpen(url) {
      surroundings.onOpen(url)
      if (!isPageView(view)) onView('rendered')
    },
  })
  const { isOn, subject, errand, choices, labels } = marking
  const configurator = samples.focus?.stage.configurator ?? 0
  const target = samples.trials.last?.trial.stages.findLast((stage) => stage.configurator === configurator)
  const showGrid = () => onView('grid')
  const grid = useGrid({
    draft,
    marking,
    configurator,
    sampleUrl: target?.url ?? undefined,
    isShown: view === 'grid',
    onShow: showGrid,
  })
  const [product, setProduct] = useState<{ url: string; configurator: number }>()

  const isMarking = isOn && isPageView(view)
  const scene = `${pageConsole.page?.key} ${view} ${isMarking}`
  const picking = usePick(scene, marking)
  useDidUpdate(() => {
    if (marking.outcome.kind === 'failed') marking.cancel()
  }, [scene])

  // An answer may take seconds, and its question must not take the page away from under the next mark's menu.
  const isFree = (isMarking || view === 'grid') && !picking.pick && !product
  const question = isFree ? marking.waitingQuestion : undefined
  const ask = useEffectEvent(marking.askNext)
  useEffect(() => {
    if (question) ask()
  }, [question])

  function start() {
    marking.setIsOn(true)
    onView('rendered')
  }

  function toggle() {
    if (!pageConsole.page) return
    marking.setIsOn(!isMarking)
    if (!isPageView(view)) onView('rendered')
  }
  useShortcuts({ mark: toggle })
  useUndoKeys(marking)
  // The keys of marking and of the grid work where their focus is.
  const takesKeys = isMarking ? 'page' : view === 'grid' && view
  useEffect(() => {
    if (takesKeys) focusPane('output')
  }, [takesKeys])

  const highlight = useMemo((): Highlight | undefined => {
    if (!errand) return undefined
    const places = choices.length > 0 ? choices.flatMap((place) => place ?? []) : placesOf(labels, errand.aim)
    return { label: fieldName(errand.aim.field), places }
  }, [errand, choices, labels])

  const markActions: MarkActions = {
    onToggle: toggle,
    onGrid: showGrid,
    onStartSource: (url) => onStartSource(new URL(url)),
    onCategory() {
      samples.hold()
      setProduct(subject)
    },
  }

  const dialog = product && (
    <CategoryDialog
      url={product.url}
      configurator={product.configurator}
      file={file}
      onWritten={onNewPath}
      onClose={() => setProduct(undefined)}
      onBrowse={() => {
        setProduct(undefined)
        onBrowse()
      }}
    />
  )
  return { marking, picking, isMarking, grid, highlight, markActions, dialog, start }
}
