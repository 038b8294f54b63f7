# "npm run installers" builds this system's installers into dist/. See docs/install.md.
appId: app.feedwright
copyright: Copyright © The Feedwright authors
artifactName: ${name}-${version}-${os}-${arch}.${ext}
publish: null
extraMetadata:
  author: { name: The Feedwright authors }
  desktopName: feedwright.desktop
directories:
  buildResources: resources
icon: resources/icon.png

files:
  - out
  - resources
  - LICENSE
  - "!resources/demo"
  - "!out/main/.inputs"
  # Electron loads the SQLite that comes built, and needs neither its sources nor the one for Node 20.
  - "!node_modules/better-sqlite3-node20"
  - "!node_modules/better-sqlite3/{build,deps,src}"

# Every native module is built for N-API, which Electron shares with Node.
npmRebuild: false

# Worker threads import the build's chunks, which load native modules. package.json marks the chunks as ES modules.
asarUnpack:
  - out/main/**
  - node_modules/**
  - package.json

# https://www.electronjs.org/docs/latest/tutorial/fuses
# Cookies are not encrypted: the window has none, and macOS would ask for the keychain after every update.
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false

linux:
  target: [AppImage, deb]
  category: Network;Feed
  maintainer: The Feedwright authors
  syncDesktopName: true
appImage:
  # By default its menu entry turns Chromium's sandbox off.
  executableArgs: []

mac:
  target: dmg
  category: public.app-category.news
  # Signed ad hoc, since Apple silicon runs nothing unsigned. With a certificate, remove this line.
  identity: "-"

win:
  target: nsis
