/** Adds a style sheet to a frame's document, and returns the way to take it out. */
export function adoptStyle(page: Document, css: string): () => void {
  if (!page.defaultView) return () => {}
  const sheet = new page.defaultView.CSSStyleSheet()
  sheet.replaceSync(css)
  page.adoptedStyleSheets.push(sheet)
  return () => {
    page.adoptedStyleSheets = page.adoptedStyleSheets.filter((each) => each !== sheet)
  }
}
