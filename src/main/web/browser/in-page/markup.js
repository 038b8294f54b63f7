/**
 * Writes the page out as HTML.
 * @param {ReturnType<typeof import('./tree.js').watchTree>} tree
 * @param {import('./helper').Serialising} options
 * @returns {import('./helper').Markup}
 */
export function markupOf(tree, { mostChars, url = location.href }) {
  const copy = tree.copy()
  for (const field of copy.querySelectorAll('input[type=password i]')) field.removeAttribute('value')

  // The copy travels as UTF-8, while a site expects its queries in the page's own encoding.
  if (document.characterSet !== 'UTF-8') {
    const resolver = document.createElement('a')
    for (const link of copy.querySelectorAll('a[href*="?"]')) {
      resolver.href = link.getAttribute('href') ?? ''
      if (/\?.*\P{ASCII}/u.test(link.getAttribute('href') ?? '')) link.setAttribute('href', resolver.href)
    }
  }

  // Style libraries add their rules to a sheet without writing them down, and the workbench would show none.
  const [styles, copies] = [document.querySelectorAll('style'), copy.querySelectorAll('style')]
  for (const [at, { sheet, textContent }] of styles.length === copies.length ? styles.entries() : []) {
    if (sheet && !textContent)
      copies[at]?.append([...sheet.cssRules].map(({ cssText }) => cssText.replaceAll('</', '<\\/')).join('\n'))
  }

  if (url.split('#')[0] !== location.href.split('#')[0]) {
    const base = copy.querySelector('base[href]') ?? copy.createElement('base')
    base.setAttribute('href', document.baseURI)
    copy.head?.prepend(base)
  }

  const html = `${document.compatMode === 'CSS1Compat' ? '<!DOCTYPE html>' : ''}${copy.documentElement.outerHTML}`
  return { html: html.length > mostChars ? null : html, url }
}
