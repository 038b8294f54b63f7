import { squeezed } from '../page/text'
import { decoded } from './address'

/** The last part of an address, less its ending and a leading date or number. A move often keeps it. */
export function slugOf(link: string | null): string {
  const name = link && !link.includes('?') && /([^/]+?)(?:\/index)?(?:\.\w+)?\/?$/.exec(new URL(link).pathname)?.[1]
  return name ? squeezed(decoded(name)).replace(/^\d+/, '') : ''
}
