name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  release:
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - run: npm run package -- --tag "$GITHUB_REF_NAME" --repository "$GITHUB_REPOSITORY"
      - run: gh release create "$GITHUB_REF_NAME" realmspire.zip dist/system.json --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
