# A version tag, such as v1.0.0, publishes a GitHub release and the site. A run by hand from a
# branch builds the same files and publishes nothing, unless it is asked to publish the site.
#
# Once, in the repository's settings: make GitHub Actions the source of Pages, and let the tags `v*`
# deploy to the environment `github-pages`.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:
    inputs:
      publish-site:
        description: Publish the site
        type: boolean
        default: false

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  sdist:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: pipx run build --sdist
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: ls "dist/unriddle-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: actions/upload-artifact@v7
        with:
          name: package-sdist
          path: dist/*.tar.gz
          if-no-files-found: error

  # Each wheel is built and tested on its own kind of machine, as pyproject.toml sets out.
  wheels:
    needs: sdist
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 180
    steps:
      # From the sdist, which shows it to be complete. A checkout on Windows would also change the
      # line ends of the word lists.
      - uses: actions/download-artifact@v8
        with:
          name: package-sdist
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install "cibuildwheel~=4.4"
      - run: python -m cibuildwheel --output-dir dist unriddle-*.tar.gz
      - uses: actions/upload-artifact@v7
        with:
          name: package-${{ matrix.runner }}
          path: dist/*.whl
          if-no-files-found: error

  release:
    needs: wheels
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: package-*
          merge-multiple: true
          path: dist
      # A release that was made on GitHub's page exists before its tag is pushed.
      - name: Attach the wheels and the sdist to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" dist/*
          else
            gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
          fi

  site:
    needs: sdist # So that a wrong tag publishes nothing.
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: scripts/build-site "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  pages:
    needs: site
    if: github.ref_type == 'tag' || inputs.publish-site
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
