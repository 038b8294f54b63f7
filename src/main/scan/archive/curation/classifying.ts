import { isLike, modelOf, type RubricModel } from '../../../analyze/rubric-model'
import type { Terms } from '../../../analyze/terms'
import type { Store } from '../../../store/store'
import type { Engine } from '../../engine'
import type { Taken } from '../analysis'
import { matching } from '../matching'
import { inOrder, keysAffectedBy } from './rubric-references'

interface Classifier {
  key: number
  query: string | null
  examples: Set<number>
  model: RubricModel | null
}

const BATCH_ITEMS = 1000

const heldByStore = new WeakMap<Store, { version: number; classifiers: Classifier[] }>()

/** In the order in which they must run. */
function classifiersOf(store: Store): Classifier[] {
  const { version } = store.rubrics
  const held = heldByStore.get(store)
  if (held?.version === version) return held.classifiers
  const classifiers = inOrder(store.rubrics.all()).map(({ key, query }) => {
    const examples = store.rubrics.examplesOf(key)
    const terms = examples.flatMap((example) => example.terms ?? [])
    return {
      key,
      query,
      examples: new Set(examples.map(({ seq }) => seq)),
      model: terms.length > 0 ? modelOf(terms) : null,
    }
  })
  heldByStore.set(store, { version, classifiers })
  return classifiers
}

/** Returns the items that joined or left. `mayBeFiltered` are those of `seqs` that a plain search may not see. */
function classify(
  store: Store,
  { key, query: text, examples, model }: Classifier,
  { seqs, mayBeFiltered, terms }: { seqs: number[]; mayBeFiltered: number[]; terms: Map<number, Terms> },
): number[] {
  const members = new Set(seqs.filter((seq) => examples.has(seq)))
  if (model) for (const [seq, own] of terms) if (isLike(model, own)) members.add(seq)
  if (text !== null) {
    const filtered = mayBeFiltered.length > 0 ? matching(store, { text, standing: 'filtered' }, mayBeFiltered) : []
    for (const seq of [...matching(store, { text }, seqs), ...filtered]) members.add(seq)
  }
  return store.rubrics.setMembers(key, seqs, members)
}

/** The intake's stage. It follows the index and the terms. */
export function classifyTaken({ store }: Engine, batch: Taken[]): void {
  if (classifiersOf(store).length === 0) return
  const completed = store.rubrics.completeExamples()
  if (completed.length > 0) {
    const all = store.rubrics.all()
    const names = all.flatMap(({ key, name }) => (completed.includes(key) ? name : []))
    store.rubrics.markStale(keysAffectedBy(names, all))
  }
  const items = {
    seqs: batch.map(({ item }) => item.seq),
    mayBeFiltered: batch.flatMap(({ item }) => (item.hiddenReason === null ? [] : item.seq)),
    terms: new Map(batch.map(({ item, terms }) => [item.seq, terms])),
  }
  for (const classifier of classifiersOf(store)) classify(store, classifier, items)
}

export const isClassifying = (store: Store): boolean => store.rubrics.all().some(({ staleUpTo }) => staleUpTo > 0)

/** Classifies a batch of the archive for a rubric that has changed, the latest items first. False if none waits. */
export function classifyBatch(store: Store): boolean {
  if (!isClassifying(store)) return false
  store.transaction(() => {
    const rubric = inOrder(store.rubrics.all()).find(({ staleUpTo }) => staleUpTo > 0)
    const classifier = classifiersOf(store).find(({ key }) => key === rubric?.key)
    if (!rubric || !classifier) return
    const items = store.rubrics.takeStale(rubric, BATCH_ITEMS)
    const seqs = items.map(({ seq }) => seq)
    const terms = store.facts.termsOf(classifier.model ? seqs : [])
    const changed = new Set(classify(store, classifier, { seqs, mayBeFiltered: seqs, terms }))
    store.facts.announce(items.flatMap(({ seq, source }) => (changed.has(seq) ? source : [])))
  })
  return true
}
