# A tag such as v1.2.3 builds every package and drafts a release. Started by hand, it only builds them.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 26
          cache: npm
      - name: Check that the tag is the package's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: npm ci
      - name: Try the packaged app and the tarball
        if: runner.os == 'Linux'
        run: |
          # Ubuntu keeps unknown programs from making the namespaces that Chromium's sandbox needs.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          npm run build
          xvfb-run -a -s '-screen 0 1600x1000x24' npm run test:packages
      - run: npm run package
        env:
          MENAGERIE_HOMEPAGE: ${{ github.server_url }}/${{ github.repository }}
      - if: runner.os == 'Linux'
        run: npm pack --pack-destination dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/menagerie-*
            !dist/*.blockmap

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum menagerie-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes --repo "$GITHUB_REPOSITORY" menagerie-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
