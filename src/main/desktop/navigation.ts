export const isWebAddress = (url: string): boolean => /^https?:$/.test(URL.parse(url)?.protocol ?? '')

/** Whether a frame of the window may go to `url`. Inner frames also hold documents that the workbench writes. */
export function staysInWorkbench(url: string, workbenchUrl: string, isMainFrame: boolean): boolean {
  if (!isMainFrame && (url === 'about:blank' || url === 'about:srcdoc')) return true
  return URL.parse(url)?.origin === new URL(workbenchUrl).origin
}
