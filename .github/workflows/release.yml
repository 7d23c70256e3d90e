# A Mac release is signed with the secrets MACOS_CERTIFICATE (a Developer ID Application .p12, in base64)
# and MACOS_CERTIFICATE_PASSWORD, and notarized with the three APPLE_ ones. Otherwise it is signed ad hoc.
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
    timeout-minutes: 120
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
          cp target/dist/lifescreen lifescreen/
          tar -czf files/lifescreen-linux-x86_64.tar.gz lifescreen

      - name: Take up the Developer ID, if there is one
        if: runner.os == 'macOS'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          CERTIFICATE_PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
        run: |
          [[ -n $CERTIFICATE ]] || exit 0
          keychain=$RUNNER_TEMP/signing.keychain-db
          password=$(uuidgen)
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/certificate.p12"
          security create-keychain -p "$password" "$keychain"
          security set-keychain-settings -lut 21600 "$keychain"
          security unlock-keychain -p "$password" "$keychain"
          security import "$RUNNER_TEMP/certificate.p12" -P "$CERTIFICATE_PASSWORD" -T /usr/bin/codesign -k "$keychain"
          security set-key-partition-list -S apple-tool:,apple: -k "$password" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain"
          echo "SIGNING_IDENTITY=Developer ID Application" >>"$GITHUB_ENV"

      - if: runner.os == 'macOS'
        env:
          PROFILE: dist
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          APPLE_APP_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: |
          resources/macos/app universal lifescreen
          resources/macos/app dmg lifescreen files/lifescreen.dmg
          source=lifescreen-${GITHUB_REF_NAME#v}.tar.gz
          git archive --prefix lifescreen/ --output "files/$source" HEAD
          url=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME/$source
          resources/macos/app formula "$url" "files/$source" >files/lifescreen.rb

      - if: runner.os == 'Windows'
        run: resources/windows/make-zip files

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
