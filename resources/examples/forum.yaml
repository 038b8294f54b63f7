# The demo's forum: a login, and threads that run over several pages.
# Set the secret PASSWORD to the one that its login page prints.
title: The Slipway
tags: [demo]
login:
  url: http://127.0.0.1:7342/forum/login
  # The script runs, in a browser, only when this rule misses. The pages themselves need none.
  loggedIn: a.logout
  script:
    - { element: "input[name=username]", do: type, text: deckhand }
    - { element: "input[name=password]", do: type, text: "${PASSWORD}" }
    - { element: "button[type=submit]", do: click }
configurators:
  - path:
      - http://127.0.0.1:7342/forum/
      - css: .thread
        entry: { title: h2 }
    structure:
      items: .post
      link: .permalink
      author: .member
      published: time
      content: .text
      next: a[rel=next]
