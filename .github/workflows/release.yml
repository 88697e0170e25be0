# A tag such as v0.2.0 makes a release, with an archive of both programs for each platform.
name: Release

on:
  push:
    tags: ["v[0-9]+.*"]

permissions:
  contents: write

jobs:
  test:
    uses: ./.github/workflows/test.yml

  create:
    needs: test
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: taiki-e/create-gh-release-action@v1
        with:
          token: ${{ secrets.GITHUB_TOKEN }}

  upload:
    needs: create
    strategy:
      fail-fast: false
      matrix:
        include:
          # Zig links against an old glibc, so that the programs run on older systems than the runner.
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-24.04, glibc: ".2.28" }
          - { target: aarch64-unknown-linux-gnu, os: ubuntu-24.04-arm, glibc: ".2.28" }
          - { target: x86_64-apple-darwin, os: macos-latest }
          - { target: aarch64-apple-darwin, os: macos-latest }
          # Gomocup's machines may lack the C runtime's DLLs.
          - { target: x86_64-pc-windows-msvc, os: windows-latest, flags: -C target-feature=+crt-static }
          - { target: aarch64-pc-windows-msvc, os: windows-latest, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    env:
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: ${{ matrix.target }}
      - uses: taiki-e/upload-rust-binary-action@v1
        with:
          bin: flipfive,pbrain-flipfive
          archive: flipfive-$tag-${{ matrix.target }}
          target: ${{ matrix.target }}${{ matrix.glibc }}
          build-tool: ${{ matrix.glibc && 'cargo-zigbuild' || 'cargo' }}
          include: README.md,CHANGELOG.md,protocol.md,docs,LICENSE-APACHE,LICENSE-MIT
          locked: true
          checksum: sha256
          token: ${{ secrets.GITHUB_TOKEN }}
