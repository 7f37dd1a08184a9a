name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  pack:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A pack runs on the system that made it, and on later ones.
          - { os: ubuntu-22.04, rust: "1.100", file: linux-x86_64.tar.gz, start: start }
          - { os: macos-15, rust: "1.100", file: macos-arm64.tar.gz, start: start.command }
          - { os: windows-2022, rust: 1.100-x86_64-pc-windows-gnullvm, file: windows-x86_64.zip, start: start.cmd }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    env:
      RUSTUP_TOOLCHAIN: ${{ matrix.rust }}
      FILE: matchbox-lab-${{ matrix.file }}
      # The kernel is built here, so that it needs no library that a school's computer may lack.
      MATCHBOX_LAB_RELEASES: none
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rust-src --force-non-host
      - uses: astral-sh/setup-uv@v10.4.2
        if: ${{ runner.os != 'Windows' }}
      - name: Get a Python that can be moved, as Windows' own can
        if: ${{ runner.os != 'Windows' }}
        run: |
          uv python install 3.13
          dirname "$(uv python find --managed-python 3.13)" >> "$GITHUB_PATH"
      - run: cargo run --release --locked -- pack "$FILE"
        env:
          MATCHBOX_LAB_HOME: ${{ runner.temp }}/tools
      - name: Remove what it was made from, unpack it elsewhere, and run a cell
        env:
          START: ${{ matrix.start }}
        run: |
          rm -rf "$RUNNER_TEMP/tools"
          rustup toolchain uninstall "$RUSTUP_TOOLCHAIN"
          if [[ $FILE == *.zip ]]; then 7z x "$FILE" -ounpacked; else mkdir unpacked && tar -xzf "$FILE" -C unpacked; fi
          mv unpacked/matchbox-lab "$RUNNER_TEMP/salle d'étude"
          cd "$RUNNER_TEMP/salle d'étude"
          # start.cmd waits for a key after a failure, and then reports none.
          tools/bin/matchbox-lab doctor
          "./$START" --version
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.file }}
          path: ${{ env.FILE }}
          compression-level: 0

  publish:
    if: ${{ github.ref_type == 'tag' }}
    needs: pack
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum matchbox-lab-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft matchbox-lab-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
