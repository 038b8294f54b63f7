const KEY = 'token'

export const currentToken = (): string => sessionStorage.getItem(KEY) ?? ''

/** Moves `#token=…` out of the address bar, where it could be copied or bookmarked by mistake. */
export function takeTokenFromAddress(): void {
  const token = new URLSearchParams(location.hash.slice(1)).get(KEY)
  if (!token) return
  sessionStorage.setItem(KEY, token)
  history.replaceState(null, '', location.pathname)
}
