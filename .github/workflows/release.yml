name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # An older system gives a program that runs on more of them, and runners are retired.
          - { os: ubuntu-latest, container: "ubuntu:22.04" }
          - { os: macos-latest, container: "" }
          - { os: windows-latest, container: "" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - if: runner.os == 'Linux'
        run: |
          apt-get update && apt-get install --yes build-essential ca-certificates curl git jq
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: mkdir -p files lifescreen && resources/licences >lifescreen/LICENCES.txt

      - if: runner.os == 'Linux'
        run: |
          resources/linux/make-deb
          cp target/lifescreen_*.deb files/
          cp target/release/lifescreen lifescreen/
          tar -czf files/lifescreen-linux-x86_64.tar.gz lifescreen

      - if: runner.os == 'macOS'
        run: |
          rustup target add aarch64-apple-darwin x86_64-apple-darwin
          resources/macos/saver universal lifescreen
          ditto -c -k --keepParent lifescreen files/lifescreen-macos.zip

      # `install` is what makes the copy that has no console.
      - if: runner.os == 'Windows'
        run: |
          cargo build --release --locked
          .ci/imports target/release/lifescreen.exe
          target/release/lifescreen.exe install
          cp target/release/lifescreen.exe "$LOCALAPPDATA/lifescreen/lifescreen.scr" lifescreen/
          7z a files/lifescreen-windows.zip lifescreen

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: files/

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: files
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft files/*
        env:
          GH_TOKEN: ${{ github.token }}
