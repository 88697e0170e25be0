# A tag such as v0.2.0 makes a release, with an archive of both programs for each platform.
name: Release

on:
  push:
    tags: ["v[0-9]+.*"]

permissions:
  contents: write

jobs:
  create:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: taiki-e/create-gh-release-action@v1
        with:
          token: ${{ secrets.GITHUB_TOKEN }}

  upload:
    needs: create
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-22.04 }
          - { target: aarch64-unknown-linux-gnu, os: ubuntu-22.04-arm }
          - { target: x86_64-apple-darwin, os: macos-latest }
          - { target: aarch64-apple-darwin, os: macos-latest }
          # Gomocup's machines may lack the C runtime's DLLs.
          - { target: x86_64-pc-windows-msvc, os: windows-latest, flags: -C target-feature=+crt-static }
          - { target: aarch64-pc-windows-msvc, os: windows-latest, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    env:
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: ${{ matrix.target }}
      - uses: taiki-e/upload-rust-binary-action@v1
        with:
          bin: flipfive,pbrain-flipfive
          archive: flipfive-$tag-$target
          target: ${{ matrix.target }}
          include: README.md,protocol.md,LICENSE-APACHE,LICENSE-MIT
          locked: true
          checksum: sha256
          token: ${{ secrets.GITHUB_TOKEN }}
