# Builds a wheel and a .vsix for each platform, and the source archive. It publishes nothing.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  platform:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: linux-x64, runner: ubuntu-24.04 }
          - { target: linux-arm64, runner: ubuntu-24.04-arm }
          - { target: darwin-x64, runner: macos-15-intel }
          - { target: darwin-arm64, runner: macos-15 }
          - { target: win32-x64, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - name: Build and try the wheel
        run: |
          python -m pip install 'cibuildwheel>=3,<4'
          python -m cibuildwheel --output-dir vscode-extension/dist
      - name: Package the extension around it
        working-directory: vscode-extension
        env:
          TARGET: ${{ matrix.target }}
        run: |
          npm ci
          npm run package -- --target "$TARGET"
          mv logwhy.vsix "dist/logwhy-$TARGET.vsix"
      - uses: actions/upload-artifact@v4
        with:
          name: logwhy-${{ matrix.target }}
          path: vscode-extension/dist/logwhy-*
          if-no-files-found: error

  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: pipx run build --sdist
      - uses: actions/upload-artifact@v4
        with:
          name: logwhy-source
          path: dist/*.tar.gz
          if-no-files-found: error
