import type { ReactNode } from 'react'
import type { Loadable } from '../../api/queries'
import { Loaded } from '../../common/Blank'

interface Props<Row> {
  label: string
  rows: Loadable<Row[]>
  empty: ReactNode
  /** What the background is doing about them. */
  status: string | false
  actions: ReactNode
  children: (row: Row) => ReactNode
}

export function CurationList<Row>({ label, rows, empty, status, actions, children }: Props<Row>) {
  return (
    <>
      <div className="curation-body">
        <Loaded state={rows}>
          {(all) =>
            all.length > 0 ? (
              <ul className="curation-list" aria-label={label}>
                {all.map(children)}
              </ul>
            ) : (
              empty
            )
          }
        </Loaded>
      </div>
      <footer className="curation-foot">
        <span role="status" className="muted grow">
          {status}
        </span>
        {actions}
      </footer>
    </>
  )
}
