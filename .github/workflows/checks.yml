name: Checks

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  # The live recordings belong to other projects, so the repository does not hold them.
  STREAMREF_CORPUS: none

# The first four jobs are the stages of .ci/run.
jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: sudo apt-get update && sudo apt-get install --yes nginx-light ruby-vcr ruby-webmock ruby-multi-json
      - run: make tools test

  exhaustive:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: sudo apt-get update && sudo apt-get install --yes nginx-light ruby-vcr ruby-webmock ruby-multi-json
      - run: make test-exhaustive

  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: make lint lint-workflows

  compatibility:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: sudo apt-get update && sudo apt-get install --yes nginx-light
      - run: make compatibility-check

  review:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: make setup
      # The job summary needs no write permission, so this works for forks.
      - run: make --silent diff >> "$GITHUB_STEP_SUMMARY"
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
      - run: make site
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: site
