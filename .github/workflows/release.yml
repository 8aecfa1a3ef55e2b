# A tag such as v1.2.3 makes a release. Started by hand, this builds and tries the same files, and publishes nothing.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUST: "1.95"

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: The tag, the version and the changelog agree
        if: github.event_name == 'push'
        run: .ci/release-notes "$GITHUB_REF_NAME"

  test:
    needs: version
    uses: ./.github/workflows/test.yml

  build:
    needs: version
    name: ${{ matrix.target }}
    strategy:
      fail-fast: false
      matrix:
        # Each is built on its own kind of machine, so that it can be run. For Linux, `container` has glibc 2.17.
        include:
          - target: x86_64-unknown-linux-gnu
            runner: ubuntu-24.04
            container: quay.io/pypa/manylinux2014_x86_64
          - target: aarch64-unknown-linux-gnu
            runner: ubuntu-24.04-arm
            container: quay.io/pypa/manylinux2014_aarch64
          - target: x86_64-apple-darwin
            runner: macos-26-intel
          - target: aarch64-apple-darwin
            runner: macos-26
          - target: x86_64-pc-windows-msvc
            runner: windows-2025
          - target: aarch64-pc-windows-msvc
            runner: windows-11-arm
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: rustup toolchain install "$RUST" --profile minimal --no-self-update && rustup default "$RUST"
      - run: node .ci/licences.mjs "$TARGET"

      # Zig links against an old glibc. musl would run as widely, but its allocator is slow.
      - if: runner.os == 'Linux'
        run: python -m pip install cargo-zigbuild==0.24.0 ziglang==0.17.1
      - name: Build the archive
        uses: taiki-e/upload-rust-binary-action@v1
        env:
          # So that Windows needs no Visual C++ redistributable.
          RUSTFLAGS: ${{ runner.os == 'Windows' && '-C target-feature=+crt-static' || '' }}
        with:
          bin: loshu
          target: ${{ matrix.target }}${{ runner.os == 'Linux' && '.2.17' || '' }}
          build-tool: ${{ runner.os == 'Linux' && 'cargo-zigbuild' || 'cargo' }}
          locked: true
          leading-dir: true
          include: README.md,README.zh.md,CHANGELOG.md,docs,LICENSE,LICENSE-CRATES.txt,LICENSE-RUST.html
          # It only builds. The last job uploads, once all have passed.
          dry-run: true
      - name: Try the archive
        run: |
          if [ "$RUNNER_OS" = Windows ]; then
            7z x "loshu-$TARGET.zip"
            if grep -qi vcruntime140 "loshu-$TARGET/loshu.exe"; then
              echo "::error::loshu.exe needs the Visual C++ redistributable"
              exit 1
            fi
          else
            tar xzf "loshu-$TARGET.tar.gz"
          fi
          python .ci/smoke.py "loshu-$TARGET/loshu"
      - name: Try the archive on an old Linux
        if: runner.os == 'Linux'
        env:
          CONTAINER: ${{ matrix.container }}
        run: test "$(docker run --rm --volume "$PWD/loshu-$TARGET:/loshu:ro" "$CONTAINER" /loshu/loshu count magic)" = 7040

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: ${{ env.RUST }}
          manylinux: "2014"
          container: ${{ matrix.container }}
          args: --release --locked --target-dir target/wheel --out wheels
      - name: Try the wheel
        run: |
          python -m pip install --no-index --find-links wheels loshu
          python -c "import loshu; assert loshu.Puzzle('magic').count() == 7040"
          python .ci/smoke.py loshu

      - name: Gather the files
        run: |
          mkdir files
          cp "loshu-$TARGET".* wheels/*.whl files
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.target }}
          path: files
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: [test, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
          path: files
      - name: Write the checksums
        working-directory: files
        run: sha256sum loshu-* > SHA256SUMS
      - run: .ci/release-notes > notes.md
      - run: gh release create "$GITHUB_REF_NAME" files/* --verify-tag --title "loshu ${GITHUB_REF_NAME#v}" --notes-file notes.md
        env:
          GH_TOKEN: ${{ github.token }}
