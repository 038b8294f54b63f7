# The demo's microblog: an endless timeline that keeps only the rows in sight.
title: Squawk
tags: [demo]
configurators:
  - path:
      - http://127.0.0.1:7342/microblog/
    script:
      - { element: .post, do: wait }
      - { do: scroll, repeat: true }
      - element: .post
        do: extract
        structure:
          title: false
          link: .permalink
          author: .account
          published: time
          content: .text
