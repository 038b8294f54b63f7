import type { ReactNode } from 'react'

export function Section({ title, about, children }: { title: string; about: ReactNode; children: ReactNode }) {
  return (
    <section aria-label={title}>
      <header>
        <h2>{title}</h2>
        <p className="muted">{about}</p>
      </header>
      <div>{children}</div>
    </section>
  )
}
