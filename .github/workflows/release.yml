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
  notices:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - name: Gather the licences
        run: |
          rustup toolchain install stable --profile minimal
          RUSTUP_TOOLCHAIN=stable scripts/third-party-notices \
            x86_64-unknown-linux-gnu x86_64-pc-windows-msvc aarch64-apple-darwin >THIRD-PARTY-NOTICES.txt
      - uses: actions/upload-artifact@v5
        with:
          name: notices
          path: THIRD-PARTY-NOTICES.txt
          if-no-files-found: error

  build:
    needs: notices
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs the glibc that it was linked against, so it is built in a container with an old one.
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-gnu, container: quay.io/pypa/manylinux_2_28_x86_64 }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
          - { runner: macos-latest, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
      SUFFIX: ${{ matrix.suffix }}
      # Otherwise the programs do not start without the Visual C++ Redistributable.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v6
        with:
          name: notices
      - name: Install rustup
        if: matrix.container
        run: |
          curl --proto =https --tlsv1.2 --silent --show-error --fail https://sh.rustup.rs |
            sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          cargo +stable build --release --locked --workspace --target "$TARGET"
      - name: Check that the programs need no newer glibc
        if: runner.os == 'Linux'
        run: |
          versions="$(objdump -p "target/$TARGET/release/"noiseloom{,-editor} | grep -o 'GLIBC_[0-9.]*')"
          [[ "$(printf '%s\n' "$versions" GLIBC_2.28 | sort --version-sort | tail -n 1)" == GLIBC_2.28 ]]
      - name: Check that the programs need no C runtime beside them
        if: runner.os == 'Windows'
        run: |
          if grep -il 'vcruntime140\.dll' "target/$TARGET/release/"noiseloom{,-editor}.exe; then exit 1; fi
      - name: Check the frozen values on this processor
        run: cargo +stable test --release --locked --target "$TARGET" --workspace --example freeze
      - name: Pack
        run: |
          folder="noiseloom-${GITHUB_REF_NAME//\//-}-$TARGET"
          mkdir "$folder" archives
          cp "target/$TARGET/release/"noiseloom{,-editor}"$SUFFIX" "$folder"
          cp -R README.md LICENSE-* THIRD-PARTY-NOTICES.txt docs graphs "$folder"
          if [[ "$RUNNER_OS" == Windows ]]; then
            7z a "archives/$folder.zip" "$folder"
          else
            tar -czf "archives/$folder.tar.gz" "$folder"
          fi
      - uses: actions/upload-artifact@v5
        with:
          name: archive-${{ matrix.target }}
          path: archives/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: archive-*
          path: archives
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" archives/* --draft --verify-tag --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
