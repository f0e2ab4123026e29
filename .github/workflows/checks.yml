name: Checks

on: [push, pull_request]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    # .ci/run needs Debian and root.
    container: rust:1.95-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory "$PWD" && rustup component add clippy rustfmt
      - run: .ci/run
      - run: .ci/run advisories
        if: ${{ !cancelled() }}
