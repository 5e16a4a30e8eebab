name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: pip install -r scripts/requirements.txt
      - run: python scripts/release.py
      - run: python scripts/try_installs.py
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          # The files that are the same for every platform are made again below.
          path: |
            dist/*.whl
            dist/bl-search-*-x64*
            dist/bl-search-*-arm64*
          if-no-files-found: error

  draft:
    needs: build
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: pip install -r scripts/requirements.txt
      - run: python scripts/release.py common
      - name: Check that the tag names this version
        run: test -e "dist/bl-search-${GITHUB_REF_NAME#v}.tgz"
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
