// Synthetic copies of articles, and texts that look like copies and are not.

export function dice(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1
  return (below) => {
    state ^= state << 13
    state ^= state >>> 17
    state ^= state << 5
    return (state >>> 0) % below
  }
}

const AGENCIES = ['Newswire', 'NPA', 'Harbour Press Agency']

/** `other` is an unrelated article in the same language, where there is one. */
const EDITS = {
  headline: (article, other) => ({ ...article, title: other.title }),
  added({ paragraphs, ...rest }, other, random) {
    const added = other.paragraphs[random(other.paragraphs.length)]
    return { ...rest, paragraphs: paragraphs.toSpliced(random(paragraphs.length + 1), 0, added) }
  },
  dropped: ({ paragraphs, ...rest }, _, random) => ({
    ...rest,
    paragraphs: paragraphs.length > 2 ? paragraphs.toSpliced(random(paragraphs.length), 1) : paragraphs,
  }),
  credit({ paragraphs: [lead, ...others], ...rest }, _, random) {
    const agency = AGENCIES[random(AGENCIES.length)]
    const ways = [
      [`LONDON (${agency}) - ${lead}`, ...others],
      [`By ${agency} staff`, lead, ...others],
      [lead, ...others, `Source: ${agency}. All rights reserved.`],
    ]
    return { ...rest, paragraphs: ways[random(ways.length)] }
  },
  reworded: ({ paragraphs, ...rest }, _, random) => ({
    ...rest,
    paragraphs: paragraphs.map((text) => text.replace(/(?<= )\p{Ll}+(?= )/gu, (word) => (random(30) ? word : 'other'))),
  }),
}

export const COPY_KINDS = [
  'headline',
  'added',
  'dropped',
  'credit',
  'reworded',
  'headline added credit',
  'headline dropped credit',
  'headline dropped added credit',
]

export const copyOf = (article, kind, otherArticle, random) =>
  kind.split(' ').reduce((copy, edit) => EDITS[edit](copy, otherArticle(), random), article)

const FOOTER = `Harbour Media is an independent publisher that is owned by its readers. We rely on members to keep our reporting
free for everyone, whatever they can afford. If you value what we do, please consider joining today, since it takes less than a
minute and you can cancel at any time. Sign up for our morning newsletter to get the best stories in your inbox. Comments are
moderated, and may be removed if they break the house rules. No part of this site may be reproduced without our written permission.`

/** Each is unlike every other text, though it has much in common with some. */
export const LOOKALIKES = {
  'a lead above boilerplate': ({ title, paragraphs }) => ({ title, paragraphs: [paragraphs[0].slice(0, 200), FOOTER] }),
  'boilerplate alone': ({ title }) => ({ title, paragraphs: [FOOTER] }),
  'its opening as a teaser': ({ title, paragraphs }) => ({
    title,
    paragraphs: [paragraphs.join(' ').slice(0, Math.min(250, paragraphs.join(' ').length / 4))],
  }),
  'a notice with another number': (_, at) => ({
    title: 'Planning notice',
    paragraphs: [
      `Notice is given that application ${4100 + at} for a change of use may be seen at the town hall for three weeks.`,
    ],
  }),
}
