import { useWindowEvent } from '@mantine/hooks'
import { useState } from 'react'

const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files') ?? false

/** Takes files dropped anywhere in the window, and tells whether some are being dragged over it. */
export function useDroppedFiles(onDrop: (files: File[]) => void): boolean {
  const [isDragging, setIsDragging] = useState(false)
  useWindowEvent('dragover', (event) => {
    if (!holdsFiles(event)) return
    event.preventDefault()
    setIsDragging(true)
  })
  useWindowEvent('dragleave', (event) => event.relatedTarget ?? setIsDragging(false))
  useWindowEvent('drop', (event) => {
    if (!holdsFiles(event)) return
    event.preventDefault()
    setIsDragging(false)
    onDrop([...(event.dataTransfer?.files ?? [])])
  })
  return isDragging
}
