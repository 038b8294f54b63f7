const KEY = 'token'

export const currentToken = (): string => sessionStorage.getItem(KEY) ?? ''

const tokenIn = (address: string) => new URLSearchParams(address.split('#')[1]).get(KEY)

/** Takes a token, or a whole address with one. A header can carry only ASCII, and no token has anything else. */
export function keepToken(text: string): void {
  const token = (URL.canParse(text) && tokenIn(text)) || text
  sessionStorage.setItem(KEY, token.trim().replace(/[^!-~]/g, '?'))
}

/** Moves `#token=…` out of the address bar, where it could be copied or bookmarked by mistake. */
export function takeTokenFromAddress(): void {
  const token = tokenIn(location.hash)
  if (!token) return
  keepToken(token)
  history.replaceState(null, '', location.pathname)
}
