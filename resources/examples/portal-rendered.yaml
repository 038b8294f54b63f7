# The demo's portal again, read as a visitor sees it: for a site whose API cannot be used.
title: Port Ellery Town Council, rendered
tags: [demo]
request: { browser: true }
configurators:
  - script:
      - { element: button.more, do: click, repeat: true }
    path:
      - http://127.0.0.1:7342/portal/
      - css: .bulletin
    structure:
      title: h1
      published: time
      content: .body
