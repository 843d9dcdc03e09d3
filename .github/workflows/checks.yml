name: Checks

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      # Vercel's AI SDK, which compatibility/ measures, needs this version.
      - uses: actions/setup-node@v6
        with:
          node-version: "22"
      - run: sudo apt-get update && sudo apt-get install --yes nginx-light ruby-vcr ruby-webmock ruby-multi-json
      - run: make ci
        env:
          # The live recordings belong to other projects, so the repository does not hold them.
          STREAMREF_CORPUS: none

  review:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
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
