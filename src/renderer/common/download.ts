/** With no `name`, the server names the file. */
export function downloadFrom(address: string, name = ''): void {
  const link = document.createElement('a')
  link.download = name
  link.href = address
  link.click()
}

export function download(name: string, content: BlobPart): void {
  const address = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }))
  downloadFrom(address, name)
  URL.revokeObjectURL(address)
}
