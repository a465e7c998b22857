# Rehearses the newest release of each vendor's CLI every night, so that you hear of a breaking change before you
# upgrade. It needs no secret and spends no tokens. Copy it to .github/workflows/ in a repository whose package.json
# has harn among its dependencies.
name: Rehearse the newest agent CLIs

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  rehearse:
    name: ${{ matrix.adapter }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        adapter: [claude-code, codex]
    env:
      ADAPTER: ${{ matrix.adapter }}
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

      - name: Rehearse
        id: rehearse
        run: |
          harn adapter rehearse "$ADAPTER" --release latest --format markdown | tee -a "$GITHUB_STEP_SUMMARY"

      # A rehearsal prints one format, so this is a second one. The release is in the cache by now.
      - name: Write a JUnit report
        if: ${{ !cancelled() }}
        run: harn adapter rehearse "$ADAPTER" --release latest --format junit > "harn-$ADAPTER.xml"

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: harn-${{ matrix.adapter }}
          path: harn-${{ matrix.adapter }}.xml

      - name: Show what changed since the verified release
        if: ${{ failure() && steps.rehearse.outcome == 'failure' }}
        run: |
          verified=$(harn adapter show "$ADAPTER" --json | jq -r .verified.version)
          harn adapter diff "$ADAPTER" --from "$verified" --to latest --format markdown | tee -a "$GITHUB_STEP_SUMMARY"
