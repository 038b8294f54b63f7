import { lengthInBytes } from './texts'
import type { FeedEntry } from './types'

/** A file that an entry points to. */
export interface Attachment {
  url: string | undefined
  /** A media type, or only its first part. */
  type: string
  length?: string
}

const PICTURE = /\.(?:jpe?g|png|gif|webp|avif)(?:[?#]|$)/i

const isPicture = ({ url = '', type }: Attachment) => /^image\b/i.test(type) || (!type && PICTURE.test(url))

/** News feeds enclose an article's picture, and podcasts their sound. */
export function sortAttachments(attachments: Attachment[]): Pick<FeedEntry, 'image' | 'enclosure'> {
  const usable = attachments.filter(({ url }) => url)
  // A player in Flash or in a page of its own is no file.
  const file = usable.find((each) => !isPicture(each) && !/shockwave|html/i.test(each.type))
  const type = /^[\w.+-]+\/[\w.+-]+/.exec(file?.type ?? '')?.[0].toLowerCase() ?? 'application/octet-stream'
  return {
    image: usable.find(isPicture)?.url,
    enclosure: file?.url ? { url: file.url, type, length: lengthInBytes(file.length) } : undefined,
  }
}
