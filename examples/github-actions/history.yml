# Rehearses the last twenty releases of a vendor's CLI on four machines, and joins the parts into one report. It needs
# no secret and spends no tokens. Copy it to .github/workflows/ in a repository whose package.json has harn among its
# dependencies.
name: History of an agent CLI

on:
  workflow_dispatch:
    inputs:
      adapter:
        description: The adapter's id
        default: codex
      until:
        description: The newest release. An exact version keeps a new release from coming between the parts.
        default: latest

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  rehearse:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        part: [1, 2, 3, 4]
    env:
      ADAPTER: ${{ inputs.adapter }}
      UNTIL: ${{ inputs.until }}
      PART: ${{ matrix.part }}
    steps:
      - uses: actions/checkout@v7
        with:
          # The job runs releases that nobody has reviewed, so leave no token on disk.
          persist-credentials: false

      - uses: actions/setup-node@v7
        with:
          node-version: 24
          package-manager-cache: false

      - name: Let the vendors' sandboxes start
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap socat
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      - name: Install harn
        run: |
          npm ci
          echo "$PWD/node_modules/.bin" >> "$GITHUB_PATH"

      - name: Rehearse this part
        env:
          PARTS: ${{ strategy.job-total }}
        run: harn adapter history "$ADAPTER" --last 20 --until "$UNTIL" --shard "$PART/$PARTS" --json > "part-$PART.json"

      - uses: actions/upload-artifact@v7
        with:
          name: part-${{ matrix.part }}
          path: part-${{ matrix.part }}.json

  merge:
    needs: rehearse
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - uses: actions/setup-node@v7
        with:
          node-version: 24
          package-manager-cache: false

      - name: Install harn
        run: |
          npm ci
          echo "$PWD/node_modules/.bin" >> "$GITHUB_PATH"

      - uses: actions/download-artifact@v8
        with:
          pattern: part-*
          merge-multiple: true

      - name: Merge the parts
        run: |
          harn adapter history --merge part-*.json --format markdown | tee -a "$GITHUB_STEP_SUMMARY"
          harn adapter history --merge part-*.json --format html > history.html

      - uses: actions/upload-artifact@v7
        with:
          name: history
          path: history.html
