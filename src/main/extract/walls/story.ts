import { decoded } from '../address'
import { likeness, shareIn, wordsOf } from '../likeness'
import type { Signs } from './signs'
import { isReadMore } from './wording'

/** Where a page shows the story that its link or its address names. `unknown` if they name none, or it is hard to say. */
export type Story =
  { place: 'heading'; heading: Signs['allHeadings'][number] } | { place: 'title' | 'nowhere' | 'unknown' }

function slugOf(url: string): string {
  const path = decoded(new URL(url).pathname).replace(/(?:\/index)?(?:\.\w+)?\/?$/, '')
  return path.slice(path.lastIndexOf('/') + 1).replace(/\d{5,}/g, '')
}

export function storyOn({ title, allHeadings, lines }: Signs, url: string | undefined, headline = ''): Story {
  const [said, slug] = [wordsOf(isReadMore(headline) ? '' : headline), wordsOf(url && slugOf(url))]
  const isNamedIn = (text: string) => {
    const shown = wordsOf(text)
    // A card's link holds a date and a summary besides its headline.
    const isInCard = shown.size > 2 && shareIn(shown, said) >= 0.9
    const isSaid = likeness(said, shown) >= 0.6 || shareIn(said, shown) >= 0.75 || isInCard
    return isSaid || (slug.size > 1 && shareIn(slug, shown) >= 0.75)
  }
  const heading = allHeadings.find(({ text }) => isNamedIn(text))
  if (heading) return { place: 'heading', heading }
  if (isNamedIn(title.text)) return { place: 'title' }
  const shown = wordsOf([...allHeadings, ...lines].map(({ text }) => text).join(' '))
  const telling = new Set([...said].filter((word) => word.length > 3 || /[^a-z]/.test(word)))
  return { place: said.size > 1 && telling.size > 0 && shareIn(telling, shown) < 0.5 ? 'nowhere' : 'unknown' }
}
