import { join } from 'node:path'

export const resource = (name: string): string => join(import.meta.dirname, '../../resources', name)
