import type { Repair, RepairNotice } from '../../shared/monitor'
import type { Sql } from './sqlite'

/** What a source's scans remember in order to tell when its site has changed, and when to look for a repair. */
export interface Vigil {
  /** The digest of the configurators that the rest is about. */
  rules: string
  /** What was wrong at their first scan, before they had given any item, and so is no news. */
  bornWith: string[]
  /** The start page's layout. */
  look: number[]
  /** Since when they have been failing, and in which ways. */
  trouble: {
    sinceMs: number
    lookBefore: number[]
    skipped?: string
    symptoms: string[]
    attempts: number
    nextAttemptMs: number
  } | null
  /** The attempts that led to them, if they are a repair. Where it is only partial, the waits go on from there. */
  earlierAttempts?: number
  /** The page of a newest article that the path rightly skips, as one that was taken down. */
  excused?: string
  /** After a false alarm, only a fault leads to an attempt before then. */
  calmUntilMs?: number
  /** The operator went back to them from a repair, so none is applied by itself. */
  areRestored?: boolean
  /** The digest of the proposal that the operator last turned down. */
  dismissed?: string
}

// A Save outdates a repair: a proposal must start from the current revision, and an applied one must be it.
const CURRENT = `FROM repairs JOIN sources ON key = source
  WHERE NOT is_removed AND revision = base_revision + (status = 'applied')`

/** Each source's latest proposal and applied repair, and its vigil. */
export class Repairs {
  constructor(private readonly sql: Sql) {}

  /** Unless a status is asked for, a proposal stands before the applied repair that it would follow. */
  of(sourceKey: number, status?: Repair['status']): Repair | null {
    const sql = `SELECT repair ${CURRENT} AND source = ? AND status = coalesce(?, status) ORDER BY status = 'applied'`
    const [json] = this.sql.column<string>(sql, sourceKey, status ?? null)
    return json ? JSON.parse(json) : null
  }

  /** By source id. */
  notices(): Map<string, RepairNotice> {
    const columns = "id, status, repair ->> 'found' AS found, coalesce(repair ->> '$.findings[0]', '') AS finding"
    const rows = this.sql.rows<RepairNotice & { id: string }>(
      `SELECT ${columns} ${CURRENT} ORDER BY status = 'proposed'`,
    )
    return new Map(rows.map(({ id, ...notice }) => [id, notice]))
  }

  keep(sourceKey: number, repair: Repair): void {
    const { status, baseRevision } = repair
    this.sql.run('REPLACE INTO repairs VALUES (?, ?, ?, ?)', sourceKey, status, baseRevision, JSON.stringify(repair))
  }

  /** Returns it as it is kept: the same rules found again are the same proposal, so a review of it still holds. */
  propose(sourceKey: number, repair: Repair): Repair {
    const old = this.of(sourceKey, 'proposed')
    const proposal = old?.after === repair.after ? { ...repair, found: old.found } : repair
    this.keep(sourceKey, proposal)
    return proposal
  }

  drop(sourceKey: number, status: Repair['status']): void {
    this.sql.run('DELETE FROM repairs WHERE source = ? AND status = ?', sourceKey, status)
  }

  vigilOf(sourceKey: number): Vigil | undefined {
    const [json] = this.sql.column<string>('SELECT vigil FROM vigils WHERE source = ?', sourceKey)
    return json ? JSON.parse(json) : undefined
  }

  keepVigil(sourceKey: number, vigil: Vigil): void {
    this.sql.run('REPLACE INTO vigils VALUES (?, ?)', sourceKey, JSON.stringify(vigil))
  }
}
