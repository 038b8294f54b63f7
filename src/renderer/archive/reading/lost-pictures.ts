/** Items outlive their sites' pictures, and a lost one would leave a hole of its full size in the text. */
export function hideLostPictures(page: Document): void {
  for (const picture of page.images) {
    const hide = () => picture.toggleAttribute('hidden', true)
    if (picture.complete && picture.naturalWidth === 0) hide()
    else picture.addEventListener('error', hide)
  }
}
