name: Tests

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "23 5 1 * *" # monthly, against the newest releases

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: ${{ matrix.python }}
      - name: Lift the date that pins the versions
        if: github.event_name == 'schedule'
        run: echo "UV_EXCLUDE_NEWER=$(date -u +%Y-%m-%d)" >> "$GITHUB_ENV"
      - name: Put the runner's Chrome on PATH (macOS)
        if: runner.os == 'macOS'
        run: echo "/Applications/Google Chrome.app/Contents/MacOS" >> "$GITHUB_PATH"
      - name: Put the runner's Chrome on PATH (Windows)
        if: runner.os == 'Windows'
        run: printf '%s\n' 'C:\Program Files\Google\Chrome\Application' >> "$GITHUB_PATH"
      - run: uv run pytest
      - run: uv run pytest -n0 tests/check_installation.py
