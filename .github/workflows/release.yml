# A tag such as v1.2.3 makes a draft release with a binary and a .vsix for each platform. Run by hand, it only builds.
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
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu, so that the binary runs with an older C library.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu, platform: linux-x64 }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu, platform: linux-arm64 }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, platform: darwin-x64 }
          - { runner: macos-15, target: aarch64-apple-darwin, platform: darwin-arm64 }
          - { runner: windows-2022, target: x86_64-pc-windows-msvc, platform: win32-x64, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      PLATFORM: ${{ matrix.platform }}
      BINARY: target/${{ matrix.target }}/release/ontolens${{ matrix.suffix }}
      # Windows users then need no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - name: Keep line ends, since the packs are built into the binary
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          cargo +stable build --release --locked --target "$TARGET"
      - name: Try the binary
        run: |
          "$BINARY" init "$RUNNER_TEMP/project"
          "$BINARY" check "$RUNNER_TEMP/project"
      - name: Check that the versions match the tag
        if: github.ref_type == 'tag'
        run: |
          test "$("$BINARY" --version)" = "ontolens ${GITHUB_REF_NAME#v}"
          test "$(node -p "require('./editors/vscode/package.json').version")" = "${GITHUB_REF_NAME#v}"
      - name: Pack the binary
        run: |
          name=ontolens-$TARGET
          mkdir dist "$name"
          cp "$BINARY" README.md NOTICE LICENSE-* "$name"
          if [[ $RUNNER_OS == Windows ]]; then 7z a "dist/$name.zip" "$name"; else tar -czf "dist/$name.tar.gz" "$name"; fi
      - name: Pack the extension
        run: |
          mkdir editors/vscode/server
          cp "$BINARY" NOTICE LICENSE-* editors/vscode/server
          cd editors/vscode
          npm ci --ignore-scripts
          npm run package -- --target "$PLATFORM"
          mv ontolens.vsix "../../dist/ontolens-$PLATFORM.vsix"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum ontolens-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ontolens-* SHA256SUMS
