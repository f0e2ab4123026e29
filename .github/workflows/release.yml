name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write
  packages: write

env:
  GH_TOKEN: ${{ github.token }}

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Refuse a tag that is not the crate's version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: rustup update stable
      - run: .ci/run release
      - run: docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
      - run: IMAGE="ghcr.io/${GITHUB_REPOSITORY,,}" TAG="${GITHUB_REF_NAME#v}" .ci/run push_images
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md." target/dist/*
