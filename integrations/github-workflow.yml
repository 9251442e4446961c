# Copy this to .github/workflows/ontology.yml.
name: Ontology

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  ontolens:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          # A pull request is checked out as a merge, whose first parent is its base.
          fetch-depth: 2
      - uses: OWNER/ontolens@v0.1.0
        with:
          corpus: corpus.jsonl
          fail-on: lost
