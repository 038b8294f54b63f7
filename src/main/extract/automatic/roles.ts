import { remembering } from '../../page/remember'
import { HEADINGS } from '../../page/tags'
import type { Box } from './outline'

/**
 * What markup says of a part that is not an article's text. `foreign` parts speak of other things, so their dates and
 * names are not the article's; `trim` stands around the text, and may hold its byline.
 */
export type Role = 'foreign' | 'trim' | 'caption' | 'hidden'

export interface Names {
  words: string
  role: Role | undefined
}

const LONGEST_NAMES = 1000

const anyOf = (list: string) => new RegExp(` (?:${list.trim().split(/\s+/).join('|')}) `)

const NAMED_ROLES: [Role, RegExp][] = [
  [
    'foreign',
    anyOf(String.raw`comments? commentlist trackbacks? disqus\w* replies respond kommentare? comentarios? commentaires?
      related\w* recommend\w* recirc\w* similar popular trending most.(?:read|viewed) read.(?:more|also|next) readmore
      more.(?:stories|news|articles|from) outbrain taboola sidebar widget.area rail nav navbar navigation menu
      pagination pager cookies? consent gdpr modal popup newsletter\w* promo(?:s|tions?|box)? subscribe subscription signup sign.up`),
  ],
  [
    'trim',
    anyOf(String.raw`\w*footer share\w* sharing social\w* addthis ads? advert\w* adv sponsor\w* banner breadcrumbs?
      byline authors? bio (?:\w*post|entry)?meta metadata date posted timestamp tags taglist categories toolbar actions toc cta
      whatsapp rating likes disclaimer copyright print`),
  ],
  ['caption', anyOf(String.raw`\w*caption\w* credits? gallery slideshow carousel`)],
]
/** An `<aside>` or a `<footer>` with such a name is the writer's own. */
const NAMED_AS_NOTE = anyOf('(?:foot|side)?notes? admonition callout warning tip')
const HIDDEN_CLASS = /(?:^|\s)(?:sr-only|visually-?hidden|screen-reader-text|hidden|hide|d-none)(?:\s|$)/
const SHOWN_ON_WIDE_SCREENS = /(?:sm|md|lg|xl)[:-](?:block|flex|grid|inline)/
const HIDDEN_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i
/** These tell a state, a post's subject or a style, not what the element is. */
const NOT_A_NAME = /^(?:has|is|with|without|no|not|tag|category|format|language)[-_]|[-_](?:has|with|no)[-_]|[:[]/

const ROLES_OF_TAGS = new Map<string, Role>(
  Object.entries({
    nav: 'foreign',
    aside: 'foreign',
    dialog: 'foreign',
    menu: 'foreign',
    footer: 'trim',
    label: 'trim',
    figcaption: 'caption',
  } as const),
)
const FOREIGN_ARIA = /^(?:navigation|complementary|dialog|alertdialog|search|menu|menubar|banner|contentinfo)$/

const read = remembering((written): Names => {
  const meant = written.split(/\s+/).filter((name) => !NOT_A_NAME.test(name))
  const spaced = meant.join(' ').replace(/([a-z])(?=[A-Z])/g, '$1 ')
  const words = ` ${spaced.toLowerCase().replace(/[^a-z]+/g, ' ')} `
  return { words, role: NAMED_ROLES.find(([, pattern]) => pattern.test(words))?.[0] }
})

function writtenNames({ element: { name, attribs }, children }: Box): string {
  const { id, itemprop, class: names = '' } = attribs
  // An id that was made from a heading says what the text is about.
  const isSlug = id && (HEADINGS.has(name) || (HEADINGS.has(children[0]?.element.name ?? '') && /-[^-]+-/.test(id)))
  const other = (isSlug ? undefined : id) ?? attribs['data-testid'] ?? attribs['data-component']
  const own = name.includes('-') ? name : undefined
  return other || own || itemprop
    ? [names, other, own, itemprop].join(' ').slice(0, LONGEST_NAMES)
    : names.slice(0, LONGEST_NAMES)
}

function namesOf(box: Box): Names {
  box.names ??= read(writtenNames(box))
  return box.names
}

/** The words of an element's class, id and the like, in lower case, each between spaces. */
export const nameWords = (box: Box): string => namesOf(box).words

function isHidden({ element: { attribs } }: Box): boolean {
  if ('hidden' in attribs || (attribs.style && HIDDEN_STYLE.test(attribs.style))) return true
  return !!attribs.class && HIDDEN_CLASS.test(attribs.class) && !SHOWN_ON_WIDE_SCREENS.test(attribs.class)
}

export function roleOf(box: Box): Role | undefined {
  const { name, attribs } = box.element
  // A highlighter's classes name the parts of a program: comment, meta, tag.
  if (box.inCode || name === 'pre' || name === 'code' || name === 'body' || name === 'html') return undefined
  if (attribs.role && FOREIGN_ARIA.test(attribs.role)) return 'foreign'
  const [byTag, { words, role }] = [ROLES_OF_TAGS.get(name), namesOf(box)]
  if (byTag && NAMED_AS_NOTE.test(words)) return undefined
  return byTag === 'foreign' ? byTag : (role ?? byTag ?? (isHidden(box) ? 'hidden' : undefined))
}

export const isBanner = (box: Box): boolean =>
  box.element.name === 'header' || / (?:header|masthead|banner|topbar|today) /.test(nameWords(box))
