name: Build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-24.04, command: .ci/run }
          - { system: macos-15, command: scripts/test }
          - { system: windows-2025, command: scripts/test }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - run: ${{ matrix.command }}

  # Packages take long to make, so this runs only when someone asks.
  package:
    if: github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-24.04, name: linux, ways: archive deb git }
          - { system: ubuntu-24.04, name: windows, ways: zip installer }
          - { system: macos-15, name: macos }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: scripts/release ${{ matrix.name }}
      - if: matrix.ways
        run: scripts/test-packages ${{ matrix.ways }}
      - if: matrix.name == 'macos'
        run: |
          ditto -x -k target/dist/*.zip "$RUNNER_TEMP"
          cd "$RUNNER_TEMP"
          Counterpoint.app/Contents/MacOS/counterpoint check harrow-ford --strict
          Counterpoint.app/Contents/MacOS/counterpoint test harrow-ford
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: target/dist/*
