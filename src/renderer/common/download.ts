export function download(name: string, content: BlobPart): void {
  const link = document.createElement('a')
  link.download = name
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }))
  link.click()
  URL.revokeObjectURL(link.href)
}
