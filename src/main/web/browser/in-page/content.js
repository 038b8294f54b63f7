/**
 * Tells what a page shows, in checksums.
 * @param {ReturnType<typeof import('./tree.js').watchTree>} tree
 */
export function readContent(tree) {
  const FEWEST_CHARS = 80
  const TICKING = /\d+:\d\d:\d\d|\b\d+\s?(?:s|secs?|seconds?|m|mins?|minutes?)\b/g
  const UNSHOWN = new Set(['script', 'style', 'noscript', 'template'])

  /** Two multiplicative hashes, as 32 bits would let one of many thousand rows pass for another. @param {string} text */
  function checksum(text) {
    let [low, high] = [0x811c9dc5, 0x1b873593]
    for (let at = 0; at < text.length; at++) {
      low = Math.imul(low ^ text.charCodeAt(at), 0x01000193)
      high = Math.imul(((high << 5) | (high >>> 27)) ^ text.charCodeAt(at), 0x5bd1e995)
    }
    return (high >>> 11) * 2 ** 32 + (low >>> 0)
  }

  /** @param {Node | null} root @param {boolean} skipsTimes */
  function textsIn(root, skipsTimes) {
    const texts = []
    const walker = root && document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
    while (walker?.nextNode()) {
      const { nodeValue, parentElement } = walker.currentNode
      const [text, name = ''] = [nodeValue?.trim(), parentElement?.localName]
      if (text && !UNSHOWN.has(name) && !(skipsTimes && name === 'time')) texts.push(text)
    }
    return texts
  }

  /** @param {Element} element */
  function linksOf(element) {
    const links = [element.closest('a[href]') ?? [], ...element.querySelectorAll('a[href]')].flat()
    return links.map((link) => link.getAttribute('href') ?? '')
  }

  /** @param {string[]} texts @param {string[]} [links] @returns {import('./helper').Row} */
  const rowOf = (texts, links) => ({ key: checksum(`${texts.join(' ').replace(TICKING, '')} ${links}`), links })

  /** @param {string | undefined} selector */
  const matchesOf = (selector) => (selector === undefined ? null : tree.select(selector))

  /** Where no selector names the rows, each link is one, and so is each text. @param {string | undefined} selector */
  function rows(selector) {
    const matches = matchesOf(selector)
    if (matches) return matches.map((each) => rowOf(textsIn(each, true), linksOf(each)))
    const { body } = tree.flat()
    const links = body ? linksOf(body) : []
    return [...links.map((link) => rowOf([], [link])), ...textsIn(body, true).map((text) => rowOf([text]))]
  }

  /** The rows of a skeleton are empty, or all alike, or say that they are busy. @param {Element[]} matches */
  function haveContent(matches) {
    const wordings = new Set()
    for (const element of matches) {
      const wording = [...textsIn(element, false), ...linksOf(element)].join(' ')
      if (wording && !element.closest('[aria-busy=true]')) wordings.add(wording)
      if (wordings.size === Math.min(matches.length, 2)) return true
    }
    return false
  }

  /** @param {string | undefined} selector */
  function look(selector) {
    const root = tree.flat()
    const text = textsIn(root.body, false).join(' ')
    const [words, elementCount] = [text.replace(/\d+/g, '0'), root.getElementsByTagName('*').length]
    const matches = matchesOf(selector)
    const isFilled = matches ? haveContent(matches) : text.length >= FEWEST_CHARS
    /** @type {import('./helper').Look['shows']} */
    const shows = isFilled ? 'content' : matches?.length === 0 ? 'nothing' : 'bare'
    const signature = checksum(`${elementCount} ${words}`)
    return { shows, isBySelector: !!matches, signature, size: words.length + elementCount }
  }

  return { rows, look }
}
