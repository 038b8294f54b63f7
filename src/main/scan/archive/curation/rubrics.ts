import type { CurationApi } from '../../../../shared/archive'
import { LIMITS } from '../../../../shared/limits'
import { ProblemError, wrongInput } from '../../../../shared/problem'
import type { StoredRubric } from '../../../store/archive/rubrics'
import type { Store } from '../../../store/store'
import { checkQuery } from '../matching'
import { checkedName } from '../names'
import { seqOfItem } from './filters'
import { followRename, isSameName, keysAffectedBy, namedBy } from './rubric-references'

const wrongRubric = (message: string, fix: string) => wrongInput('wrong-rubric', message, fix)

function findRubric(store: Store, name: string): StoredRubric {
  const rubric = store.rubrics.all().find((each) => isSameName(each.name, name))
  if (rubric) return rubric
  const fix = '“feedwright rubric list” shows the rubrics.'
  throw new ProblemError({ code: 'no-such-rubric', message: `There is no rubric “${name}”.`, fix }, 'not-found')
}

/** Removing it would change the other without a word. */
function checkUnused(store: Store, { key, name }: StoredRubric): void {
  const user = store.rubrics
    .all()
    .find((each) => each.key !== key && namedBy(each).some((named) => isSameName(named, name)))
  if (user) throw wrongRubric(`The query of the rubric “${user.name}” names “${name}”.`, 'Change that query first.')
}

/** The archive is then classified by `classifyBatch`. */
export function saveRubric(store: Store, input: Parameters<CurationApi['saveRubric']>[0]): void {
  const name = checkedName(input.name, 'rubric')
  const query = input.query?.trim() || null
  const examples = [...new Set(input.examples)]
  if (/["“”„«»「」＂]/.test(name))
    throw wrongRubric('A search could not name a rubric that has a quotation mark.', 'Leave it out of the name.')
  if (query === null && examples.length === 0)
    throw wrongRubric(`“${name}” would have no query and no example.`, 'Give it one of them, or both.')
  if (examples.length > LIMITS.rubricExamples)
    throw wrongRubric(`A rubric takes up to ${LIMITS.rubricExamples} examples.`, 'Keep the most typical ones.')
  checkQuery({ text: query ?? '' })

  store.transaction(() => {
    const old = input.oldName === undefined ? undefined : findRubric(store, input.oldName)
    if (store.rubrics.all().some((each) => each.key !== old?.key && isSameName(each.name, name)))
      throw wrongRubric(`There is already a rubric “${name}”.`, 'Choose another name.')
    const key = store.rubrics.define(old?.key, name, query)
    if (old) followRename(store, 'rubric', old.name, name)
    const kept = store.rubrics.keepExamples(key, examples)
    for (const id of examples) if (!kept.includes(id)) store.rubrics.addExample(key, seqOfItem(store, id))
    store.rubrics.markStale(keysAffectedBy([name], store.rubrics.all()))
    store.rubrics.announceToFeeds()
  })
}

export function removeRubric(store: Store, name: string): void {
  store.transaction(() => {
    const rubric = findRubric(store, name)
    checkUnused(store, rubric)
    store.rubrics.remove(rubric.key)
    store.rubrics.announceToFeeds()
  })
}
