import { z } from 'zod'

// Zod would try `new Function` as it builds its first schema, which the page's security policy reports as an error.
z.config({ jitless: true })
