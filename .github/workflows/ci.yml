name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - run: .ci/run
        env:
          # Ubuntu's own Chromium is a snap, and the runner comes with Chrome.
          CHROMIUM: /usr/bin/google-chrome
