# A tag such as v0.2.0 makes a release. It has an archive of both programs and a Python wheel for
# each platform, and the npm package.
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

  wheels:
    needs: create
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-gnu, os: ubuntu-24.04-arm }
          - { target: x86_64-apple-darwin, os: macos-latest }
          - { target: aarch64-apple-darwin, os: macos-latest }
          - { target: x86_64-pc-windows-msvc, os: windows-latest }
          - { target: aarch64-pc-windows-msvc, os: windows-11-arm }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          working-directory: bindings/python
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --locked --out dist
      - run: gh release upload "$GITHUB_REF_NAME" bindings/python/dist/*.whl
        shell: bash
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}

  npm:
    needs: create
    runs-on: ubuntu-24.04
    defaults:
      run:
        working-directory: bindings/js
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: wasm32-unknown-unknown
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: npm ci && npm run build && npm pack
      - run: gh release upload "$GITHUB_REF_NAME" flipfive-*.tgz
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
