export const tagSet = (names: string): ReadonlySet<string> => new Set(names.trim().split(/\s+/))

export const HEADINGS = tagSet('h1 h2 h3 h4 h5 h6')

export const VOID = tagSet('area base basefont br col embed frame hr img input keygen link meta param source track wbr')

/** Their content is not markup, and holds no entities. */
export const RAW_TEXT = tagSet('script style noscript iframe xmp noembed noframes plaintext')

/** Opening one of these ends an open paragraph. */
export const ENDS_PARAGRAPH = tagSet(`address article aside blockquote center dd details dialog dir div dl dt fieldset
  figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr li main menu nav ol p pre search section summary
  table ul`)

export const TABLE_PARTS = tagSet('caption colgroup thead tbody tfoot tr td th')

export const BLOCKS: ReadonlySet<string> = new Set([...ENDS_PARAGRAPH, ...TABLE_PARTS, 'html', 'body', 'legend'])

/** Nothing inside these is text that a reader of the page would read. */
export const UNREAD = tagSet(`head title script style noscript template iframe noembed noframes svg canvas object select
  textarea datalist button audio video`)
