import { withoutWww } from '../../../shared/address'
import { countsOf } from '../../../shared/counts'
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
  return `${withoutWww(host)}/${blanked.join('/')}${params && `?${params}`}`
}

const SEGMENT = /\??[^/?]+/g
const LETTERS = 0xd000

/**
 * Blanks out the folders that hold one address of the site, as those are slugs too, and spells each skeleton with two
 * characters a segment: its kind and its name. So a long name costs no more edits than a short one, and another name
 * in a place is half as far as a number there.
 */
export function spellerOf(skeletons: string[]): (skeleton: string) => { skeleton: string; spelling: string } {
  const uses = countsOf(skeletons.flatMap((skeleton) => skeleton.match(SEGMENT) ?? []))
  const letters = new Map([...uses.keys()].map((name, at) => [name, String.fromCharCode(0x100 + (at % LETTERS))]))
  const kindOf = (segment: string) => (/^[-_0]+$/.test(segment) ? '0' : segment.startsWith('?') ? '?' : 'a')
  return (written) => {
    const skeleton = written.replace(/(?<=\/)(?![-_0]+\/)[^/?]+(?=\/)/g, (name) => (uses.get(name) === 1 ? '*' : name))
    const spelling = (skeleton.match(SEGMENT) ?? []).map(
      (segment, at) => (at === 0 ? '' : kindOf(segment)) + (letters.get(segment) ?? '*'),
    )
    return { skeleton, spelling: spelling.join('') }
  }
}
