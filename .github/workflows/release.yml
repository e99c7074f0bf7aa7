# Tags the version in package.json, with the built files in the tag, so that the Action starts without a build.
name: Release

on: workflow_dispatch

permissions:
  contents: write

concurrency: release

jobs:
  release:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 24
      - run: npm test
      - run: gh auth setup-git && bash scripts/release.sh
        env:
          GH_TOKEN: ${{ github.token }}
