# Makes the packages of a tag, and attaches them to its release. See docs/releasing.md.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the project's version
        run: |
          version=$(sed -n 's/^project(surefoot VERSION \([0-9.]*\) .*/\1/p' CMakeLists.txt)
          if [[ $GITHUB_REF_NAME != "v$version" ]]; then
            echo "The tag is $GITHUB_REF_NAME, but CMakeLists.txt has version $version." >&2
            exit 1
          fi
      - name: Make the archive and the .deb
        run: |
          archive=$(scripts/linux-archive)
          scripts/setup deb
          cpack --config build/CPackConfig.cmake -B build-linux
          scripts/try-archive --window "$archive"
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          if-no-files-found: error
          path: |
            build-linux/surefoot-*.tar.gz
            build-linux/surefoot_*.deb

  windows:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: scripts/windows
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          if-no-files-found: error
          path: build-windows/surefoot-*-windows-x86_64.zip

  release:
    needs: [linux, windows]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: List the checksums
        run: sha256sum surefoot* > SHA256SUMS
      - name: Attach the files
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          if gh release view "$GITHUB_REF_NAME" > /dev/null; then
            gh release upload "$GITHUB_REF_NAME" surefoot* SHA256SUMS --clobber
          else
            gh release create "$GITHUB_REF_NAME" surefoot* SHA256SUMS --verify-tag --generate-notes
          fi
