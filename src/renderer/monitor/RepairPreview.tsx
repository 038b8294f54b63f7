import type { PreviewItem, Repair } from '../../shared/monitor'
import { formatPublished, shortAddress } from '../common/format'

const missing = (what: string) => (
  <span className="pill" data-tone="warn">
    no {what}
  </span>
)

function Side({ label, items }: { label: string; items: PreviewItem[] }) {
  return (
    <section aria-label={label}>
      <h3 className="caption">{label}</h3>
      {items.length === 0 ? (
        <p className="blank">They find nothing on today’s site.</p>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <ol className="scroll" tabIndex={0}>
          {items.map(({ link, title, published, text }) => (
            <li key={`${link} ${title} ${published}`}>
              <strong dir="auto">{title ?? missing('title')}</strong>
              <div className="muted clip">
                {published ? formatPublished(published) : missing('date')} {link && <bdi>· {shortAddress(link)}</bdi>}
              </div>
              <p dir="auto">{text ?? missing('text')}</p>
            </li>
          ))}
        </ol>
      )}
    </section>
  )
}

/** The first items that the old and the new rules give on today's site. */
export function RepairPreview({ before, after }: Repair['preview']) {
  return (
    <div className="repair-preview">
      <Side label="With the old rules" items={before} />
      <Side label="With the new rules" items={after} />
    </div>
  )
}
