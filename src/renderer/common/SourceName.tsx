/** The title in a row, and the id in what room is left. */
export function SourceName({ id, title }: { id: string; title: string }) {
  return (
    <>
      <bdi className="clip">{title}</bdi>
      <span className="muted grow source-id">{title !== id && <bdi className="clip">{id}</bdi>}</span>
    </>
  )
}
