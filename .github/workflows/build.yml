name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux bundle needs a C library as new as the one it was built with, and Debian 12's is older than the runner's.
          - { os: ubuntu-24.04, container: "python:3.11-bookworm" }
          - { os: windows-2025 }
          - { os: macos-15 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
        with:
          # The install from a git URL clones this checkout.
          fetch-depth: 0
      - uses: actions/setup-python@v6
        if: runner.os != 'Linux'
        with:
          python-version: "3.11"
      - name: Check, test, build and drive the app
        if: runner.os == 'Linux'
        # The checkout belongs to the runner's user, and the container's is root.
        run: |
          git config --global --add safe.directory '*'
          .ci/run
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - name: Test and build
        if: runner.os != 'Linux'
        # tests/conftest.py tells offscreen Qt where the fonts of Windows are.
        run: |
          python -m pip install uv
          uv run pytest
          uv run pyinstaller --noconfirm build.spec
          dist/parlour/parlour-cli bowling tests/examples/match.txt | cmp - tests/examples/match.out
          dist/parlour/parlour-cli check tests/programs/examples/cards/right
          uv run python .ci/release.py
      - name: Install, run and uninstall
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $installed = "$env:LOCALAPPDATA\Programs\Parlour"
          Start-Process -Wait (Get-Item dist\release\*-setup.exe).FullName /S
          & "$installed\parlour-cli.exe" bowling tests\examples\match.txt
          if ($LASTEXITCODE) { throw "The installed parlour-cli failed" }
          & "$installed\parlour-cli.exe" check tests\programs\examples\cards\right
          if ($LASTEXITCODE) { throw "The installed checker failed" }
          Start-Process -Wait "$installed\uninstall.exe" /S
          if (Test-Path $installed) { throw "Uninstalling left $installed" }
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: dist/release/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: archives
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" archives/* --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
