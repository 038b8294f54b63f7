import { HOUR_MS } from '../../shared/duration'
import type { Source } from '../../shared/source/types'
import { isSameHeadline, shareIn, wordsOf } from '../extract/likeness'
import type { Reading } from '../extract/reading'
import type { Items, StoredItem } from '../store/items'
import type { PendingPage } from '../store/pages'
import type { Recheck, Rechecks } from '../store/rechecks'
import type { Validators } from '../web/types'
import { isForGood } from './ledger'
import { isLoggedOut } from './login/problems'
import { type Role, roleOf } from './role'
import type { Tally } from './tally'
import type { Targets } from './targets'
import type { Visit } from './visit'
import { type Visitor, validatorsOf } from './visitor'

/** Counted from when an article was first read. */
const LOOK_AGES_MS = [1, 6, 24, 72].map((hours) => hours * HOUR_MS)
/** An article that was older than this when it was found belongs to a backlog. */
const RECENT_MS = 7 * 24 * HOUR_MS
const LEAST_GAP_MS = HOUR_MS / 2
const MOST_PER_SCAN = 25
// New items enter the feed only when their scan ends, so on a slow site old ones must not take long.
const MOST_MS_PER_SCAN = 30_000
const POSTPONED_MS = 4 * 60_000

/**
 * Whether a second look shows the same article. Nothing announced a change, so a page that has little of the stored
 * text is taken for a wall, and one that has only a part of it for a teaser.
 */
function isEditOf({ values: old }: StoredItem, { values: now, byRule }: Reading): boolean {
  const hasSameTitle = isSameHeadline(old.title, now.title)
  if (!old.text) return hasSameTitle
  const isShorter = (now.text?.length ?? 0) < 0.8 * old.text.length
  if (shareIn(wordsOf(old.text), wordsOf(now.text)) >= (isShorter ? 0.8 : 0.5)) return true
  return !isShorter && hasSameTitle && byRule.includes('content')
}

/** Looks at a source's recent articles again, at ever longer gaps, to catch their edits. */
export class EditWatch {
  constructor(
    private readonly source: Source,
    private readonly items: Items,
    private readonly rechecks: Rechecks,
    private readonly now: () => number,
  ) {}

  /** Notes an article that a listing led to. */
  read(page: PendingPage, { values }: Reading, validators: Validators | undefined): void {
    if (values.enclosure || (values.published && this.now() - Date.parse(values.published) > RECENT_MS)) return
    const firstReadMs = page.isRevisit ? this.rechecks.firstReadMs(page) : this.now()
    if (firstReadMs !== undefined) this.planLook({ page: { ...page, isRevisit: true }, firstReadMs, validators })
  }

  /** `targets` has a tally of its own: an old page that has gone, or is now behind a wall, is no fault of the source. */
  async lookAgain(visitor: Visitor, targets: () => Targets, tally: Tally, signal: AbortSignal): Promise<void> {
    const startMs = this.now()
    const due = this.rechecks.due(startMs, MOST_PER_SCAN)
    if (due.length === 0) return
    const ownTargets = targets()
    for (const recheck of due) {
      const role = roleOf(this.source, recheck.page)
      if (!role || this.now() - startMs > MOST_MS_PER_SCAN) break
      const result = await visitor.visit(recheck.page, role, { validators: recheck.validators }, signal)
      signal.throwIfAborted()
      if (result.kind === 'failed' && isLoggedOut(result.problem)) {
        tally.problems.push(result.problem)
        break
      }
      if (result.kind === 'failed' && result.problem.code === 'throttled') {
        // With no status it was not asked for, as the site was held already.
        if (!result.problem.status) break
        tally.problems.push(result.problem)
      }
      tally.pagesRead++
      visitor.commit(result.cookies, () => this.commit(recheck, role, result, ownTargets))
    }
    // What there was no room for waits, so that a scan straight after this one asks for no article.
    visitor.commit([], () => {
      this.rechecks.dropReadBefore(startMs - RECENT_MS)
      this.rechecks.postpone(this.now(), this.now() + POSTPONED_MS)
    })
  }

  private commit(recheck: Recheck, role: Role, result: Visit, targets: Targets): void {
    const { page } = recheck
    const item = this.items.byKey(`url:${page.key}`)
    if (!item || (result.kind === 'failed' && isForGood(result.problem))) {
      this.rechecks.drop(page)
      return
    }
    const reading = result.kind === 'target' && !result.partFailure ? result.target.readings[0] : undefined
    const isTaken =
      result.kind === 'target' && reading && isEditOf(item, reading) && !targets.commit(page, result, this.now())
    this.planLook(isTaken ? { ...recheck, validators: validatorsOf(role, result) } : recheck)
  }

  /** Looks that were missed, as in a sleep, are not made up for. */
  private planLook(recheck: Recheck): void {
    const ageMs = LOOK_AGES_MS.find((each) => recheck.firstReadMs + each >= this.now() + LEAST_GAP_MS)
    if (ageMs === undefined) this.rechecks.drop(recheck.page)
    else this.rechecks.keep(recheck, recheck.firstReadMs + ageMs)
  }
}
