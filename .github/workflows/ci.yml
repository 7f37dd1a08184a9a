name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  CARGO_INCREMENTAL: 0
  RUST_SERIES: "1.100"

defaults:
  run:
    shell: bash

jobs:
  # Every linter and every test. The class server's tests mount disks and create accounts and control
  # groups, so this runs as root on the virtual machine itself: a container allows none of those.
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - name: Install actionlint
        run: sudo env GOBIN=/usr/local/bin "$(command -v go)" install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
      - name: Run .ci/run as root
        run: |
          as_root() { sudo --set-home env "PATH=$PATH" "RUSTUP_TOOLCHAIN=$RUST_SERIES" CI=true "$@"; }
          as_root rustup toolchain install "$RUST_SERIES" --profile minimal --no-self-update
          as_root .ci/run

  # The tests that need neither root nor a browser, with the oldest Python that the README allows.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-latest, host: aarch64-apple-darwin }
          - { os: windows-latest, host: x86_64-pc-windows-gnullvm }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Install Rust
        env:
          TOOLCHAIN: ${{ env.RUST_SERIES }}-${{ matrix.host }}
        run: |
          rustup toolchain install "$TOOLCHAIN" --profile minimal --component clippy,rustfmt --force-non-host
          echo "RUSTUP_TOOLCHAIN=$TOOLCHAIN" >> "$GITHUB_ENV"
      - uses: actions/cache@v6
        with:
          path: |
            ~/.cargo/registry
            target
          key: ${{ env.RUSTUP_TOOLCHAIN }}-${{ hashFiles('Cargo.lock') }}
      - run: cargo clippy --workspace --locked -- -D warnings
      - name: Set up from nothing, run a real cell, and build the book
        run: |
          cargo run --locked -- setup --dir "$RUNNER_TEMP/cours d'été"
          cargo run --locked -- doctor
          cargo run --locked -- book --out "$RUNNER_TEMP/book"
      - run: cargo test --workspace --locked --no-fail-fast
        if: ${{ !cancelled() }}
      - name: Mark a class and hold its tournament
        if: ${{ !cancelled() }}
        run: cargo test --workspace --locked --test marking -- --ignored --skip a_real_spreadsheet
      - name: Make a student's mistakes on the real kernel
        if: ${{ !cancelled() && runner.os != 'Windows' }}
        run: cargo test --workspace --locked --test command -- --ignored relay

  book:
    if: ${{ github.ref == 'refs/heads/main' }}
    needs: linux
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUST_SERIES" --profile minimal
      - run: cargo "+$RUST_SERIES" run --locked -- book --out "$RUNNER_TEMP/book"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/book
      - id: publish
        uses: actions/deploy-pages@v5
