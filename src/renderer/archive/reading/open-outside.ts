import { isWebAddress } from '../../../shared/address'

/** In the operator's own browser, which tells the site nothing of this window. */
export function openOutside(address: string): void {
  const url = URL.parse(address)
  if (url && isWebAddress(url)) window.open(url, '_blank', 'noreferrer')
}
