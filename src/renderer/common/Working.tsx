import { Progress } from '@mantine/core'

interface Props {
  message: string
  /** The page or file in hand. */
  detail?: string
  /** From 0 to 1. */
  share: number
}

/** Enough of the bar to show that the work has begun. */
const LEAST_SHARE = 0.04

export function Working({ message, detail, share }: Props) {
  return (
    <div className="working">
      <strong role="status">{message}</strong>
      <Progress aria-label="Progress" size={6} animated value={100 * Math.max(share, LEAST_SHARE)} />
      <bdi className="muted clip">{detail}</bdi>
    </div>
  )
}
