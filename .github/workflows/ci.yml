name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      # .ci/cross gets actionlint through it.
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  macos:
    runs-on: macos-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo test --locked
      - run: resources/macos/app
      - name: Load the bundle
        run: |
          saver="$HOME/Library/Screen Savers/lifescreen.saver"
          codesign --verify --strict "$saver"
          codesign --verify --strict "$HOME/Applications/lifescreen.app"
          swiftc .ci/hosts/bundle.swift -o "$RUNNER_TEMP/legacyScreenSaver"
          "$RUNNER_TEMP/legacyScreenSaver" "$saver" | tee "$RUNNER_TEMP/said"
          grep -q 'should now end' "$RUNNER_TEMP/said"
      - name: Join it, and remove it
        run: |
          target/debug/lifescreen install
          target/debug/lifescreen uninstall
          test ! -e "$HOME/Library/Screen Savers/lifescreen.saver"

  windows:
    runs-on: windows-latest
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo test --locked
      - run: .ci/imports target/debug/lifescreen.exe
      - name: Install twice, and uninstall
        run: |
          target/debug/lifescreen install
          test -f "$LOCALAPPDATA/lifescreen/lifescreen.scr"
          target/debug/lifescreen install | grep 'nothing changed'
          target/debug/lifescreen uninstall
          test ! -e "$LOCALAPPDATA/lifescreen/lifescreen.scr"
