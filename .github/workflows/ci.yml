name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm test
      - run: npm run check:install

  # The token is read-only, so the review goes to the job summary.
  action:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - id: whyplan
        uses: ./
        with:
          plan: fixtures/aws/shop-pr/plan.tfplan
          base: none
      - run: test "$REPLACE" = 3
        env:
          REPLACE: ${{ steps.whyplan.outputs.replace }}
