# The jobs only call the scripts in ci/. docs/ci.md describes them.
name: CI
on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  schedule:
    - cron: "0 3 * * 0"
permissions:
  contents: read
env:
  CARGO_TERM_COLOR: always

jobs:
  check:
    runs-on: ubuntu-latest
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory '*' && rustup component add rustfmt clippy
      - run: .ci/run

  thorough:
    name: The tests with every row of their tables
    if: github.event_name == 'schedule' || github.ref_type == 'tag'
    runs-on: ubuntu-latest
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: cargo xtask test --install-tools --interpret --scale 2

  plan:
    runs-on: ubuntu-latest
    container: rust:1-bookworm
    outputs:
      shards: ${{ steps.plan.outputs.shards }}
      versions: ${{ steps.plan.outputs.versions }}
    steps:
      - uses: actions/checkout@v4
      - id: plan
        run: |
          shards=$(ci/plan github)
          versions=$(SHARDS=1 ci/plan github)
          printf 'shards=%s\nversions=%s\n' "$shards" "$versions" >>"$GITHUB_OUTPUT"

  shard:
    name: ${{ matrix.name }}
    needs: plan
    runs-on: ubuntu-latest
    container: rust:1-bookworm
    strategy:
      matrix: ${{ fromJSON(needs.plan.outputs.shards) }}
    steps:
      - uses: actions/checkout@v4
      - run: ci/shard
        env:
          LLVM_VERSION: ${{ matrix.llvm-version }}
          SHARD: ${{ matrix.shard }}
          SHARE_ARCH: ${{ matrix.arch }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/shards

  package:
    name: Merge, test and publish for Clang ${{ matrix.llvm-version }}
    needs: [plan, shard]
    runs-on: ubuntu-latest
    container: rust:1-bookworm
    strategy:
      matrix: ${{ fromJSON(needs.plan.outputs.versions) }}
    env:
      LLVM_VERSION: ${{ matrix.llvm-version }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: clang-${{ matrix.llvm-version }}-share-*
          merge-multiple: true
          path: dist/shards
      - uses: mamba-org/setup-micromamba@v2
      - run: ci/merge
      - run: ci/test
        env:
          GPU_ARCH: ${{ vars.GPU_ARCH }}
      - run: ci/publish
      - uses: actions/upload-artifact@v4
        with:
          name: cgpu-clang-${{ matrix.llvm-version }}
          path: dist/release
      - uses: actions/upload-artifact@v4
        with:
          name: gpu-tests-${{ matrix.llvm-version }}
          path: dist/gpu/*.tar

  release:
    name: The tarball and the wheel of a release
    if: github.ref_type == 'tag'
    needs: [check, thorough]
    runs-on: ubuntu-latest
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: ci/release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/release

  gpu:
    name: GPU tests for Clang ${{ matrix.llvm-version }}
    if: vars.GPU_RUNNER != '' && github.event_name == 'push'
    needs: [plan, package]
    runs-on: ${{ vars.GPU_RUNNER }}
    strategy:
      matrix: ${{ fromJSON(needs.plan.outputs.versions) }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: gpu-tests-${{ matrix.llvm-version }}
          path: dist/gpu
      - run: ci/gpu
        env:
          LLVM_VERSION: ${{ matrix.llvm-version }}
