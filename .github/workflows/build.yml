name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: Tests on Node ${{ matrix.node }}
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      # Ubuntu keeps user namespaces from programs that it does not know, and Chromium's sandbox needs them.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm test

  desktop:
    name: Desktop app on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, macos-15-intel, windows-2025]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          cache: npm
      - run: npm run build
      - run: npx install-electron
      - name: Smoke test
        run: ${{ runner.os == 'Linux' && 'xvfb-run --auto-servernum' || '' }} npx vitest run tests/e2e/desktop.test.ts
        env:
          FEEDWRIGHT_REQUIRE_ELECTRON: "1"
      - run: npm run installers
        env:
          # Or a pull request's app is left unsigned, and Apple silicon will not start it. No certificate is involved.
          CSC_FOR_PULL_REQUEST: "true"
      - uses: actions/upload-artifact@v6
        with:
          name: feedwright-${{ runner.os }}-${{ runner.arch }}
          path: dist/feedwright-*
          if-no-files-found: error
          compression-level: 0
