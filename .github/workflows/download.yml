name: Windows download

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: windows-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python start.py bundle
      - run: python .ci/installed.py zip
      - uses: actions/upload-artifact@v4
        with:
          name: minmaxer-windows
          path: dist/minmaxer-windows.zip
          if-no-files-found: error
          retention-days: 14

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: minmaxer-windows
      - run: gh release view "$TAG" || gh release create "$TAG" --verify-tag --generate-notes
      - run: gh release upload "$TAG" minmaxer-windows.zip --clobber
