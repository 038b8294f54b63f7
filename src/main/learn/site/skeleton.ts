import { decoded } from '../../extract/address'

/** An address with what differs between pages of one kind blanked out: `news.example/0/0/*.html`. */
export function skeletonOf(address: string): string {
  const { host, pathname, searchParams } = new URL(address)
  const segments = decoded(pathname)
    .replace(/\/index\.\w+$/, '')
    .match(/[^/]+/g)
  const blanked = (segments ?? []).map((segment, at, all) => {
    const [, stem = '', extension = ''] = /^(.*?)(\.[a-z]{2,5})?$/is.exec(segment) ?? []
    const plain = stem.replace(/\d+/g, '0')
    const isSlug = plain.split(/[-_+ ]/).filter((word) => word !== '0').length > 2
    const isLeaf = at === all.length - 1 && searchParams.size === 0 && !/^(?:\p{L}{0,5}[-_]?0|[-_0]+)$/u.test(plain)
    return (isSlug || isLeaf ? '*' : plain) + extension
  })
  const params = [...new Set(searchParams.keys())].sort().join('&')
  return `${host.replace(/^www\./, '')}/${blanked.join('/')}${params && `?${params}`}`
}
