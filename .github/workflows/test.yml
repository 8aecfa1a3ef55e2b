name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

env:
  # The oldest that is supported: `rust-version` in Cargo.toml.
  RUST: "1.95"

defaults:
  run:
    shell: bash

jobs:
  everything:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup toolchain install "$RUST" --no-self-update && rustup default "$RUST"
      - name: Install actionlint
        run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
          echo "$(go env GOPATH)/bin" >> "$GITHUB_PATH"
      - run: .ci/run

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04-arm, macos-26, macos-26-intel, windows-2025, windows-11-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: rustup toolchain install "$RUST" --profile minimal --no-self-update && rustup default "$RUST"
      - run: cargo test --locked --no-fail-fast
      - run: python .ci/smoke.py target/debug/loshu
