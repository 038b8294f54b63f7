export const demoSourceText = (origin: string): string => `# A demo newspaper, served from this computer.
# Press Browse (Ctrl+Enter) to see its feed. Put the cursor on a rule to see what it matches.
# To try logins, scripts and JSON, give New ${origin}/forum/, /microblog/ or /portal/.
title: Harbour Gazette
tags: [demo]
language: en
timezone: Europe/London
configurators:
  - name: news
    # The path leads to the articles, step by step.
    path:
      - ${origin}/
      # A mask: a regular expression with the address in parentheses.
      - href="(/section/[^"/]+/)"
      # A selector: follow each teaser, on up to 3 pages of a section.
      - css: li.teaser
        entry: { summary: .summary }
        next: a[rel=next]
        pages: 3
    # The structure cuts an item from each article.
    structure:
      title: h1
      author: .byline .author
      published: { css: .byline time, attr: datetime }
      content: { css: .story, remove: [.share, .advert] }
      categories: { css: .tags li, all: true }
      fields:
        comments:
          each: .comment
          fields: { who: .name, said: p }
`
