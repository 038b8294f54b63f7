# The demo's portal, read from the JSON API that draws it. No browser is needed.
title: Port Ellery Town Council
tags: [demo]
language: en
configurators:
  - path:
      - http://127.0.0.1:7342/portal/api/bulletins
    structure:
      items: { json: $.bulletins }
      id: { json: $.id }
      title: { json: $.headline }
      link: { json: $.url }
      published: { json: $.issued }
      author: { json: $.office.name }
      content: { json: $.body }
      # The next page is this address with ?cursor= set to the reply's cursor.
      next: { json: $.nextCursor, param: cursor }
