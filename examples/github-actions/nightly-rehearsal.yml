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
        include:
          - { adapter: claude-code, package: "@anthropic-ai/claude-code", binary: claude }
          - { adapter: codex, package: "@openai/codex", binary: codex }
    env:
      ADAPTER: ${{ matrix.adapter }}
      PACKAGE: ${{ matrix.package }}
      BINARY: ${{ matrix.binary }}
    steps:
      - uses: actions/checkout@v5
        with:
          # The job runs a release that nobody has reviewed, so leave no token on disk.
          persist-credentials: false

      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false

      - name: Let the vendors' sandboxes start
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap socat
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      - name: Install harn and the newest release
        run: |
          npm ci
          npm install --prefix "$RUNNER_TEMP/newest" "$PACKAGE@latest"
          echo "$PWD/node_modules/.bin" >> "$GITHUB_PATH"
          echo "$RUNNER_TEMP/newest/node_modules/.bin" >> "$GITHUB_PATH"

      - name: Rehearse
        id: rehearse
        run: harn adapter rehearse "$ADAPTER" --format markdown | tee -a "$GITHUB_STEP_SUMMARY"

      # The bench reads the record that the rehearsal stored. It also fails if the CLI was not found.
      - name: Write a JUnit report
        if: ${{ !cancelled() }}
        run: harn adapter bench "$ADAPTER" --require-installed --format junit > "harn-$ADAPTER.xml"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: harn-${{ matrix.adapter }}
          path: harn-${{ matrix.adapter }}.xml

      - name: Show what changed since the verified release
        if: ${{ failure() && steps.rehearse.outcome == 'failure' }}
        run: |
          verified=$(harn adapter show "$ADAPTER" --json | jq -r .verified.version)
          npm install --prefix "$RUNNER_TEMP/verified" "$PACKAGE@$verified"
          harn adapter diff "$ADAPTER" --from "$RUNNER_TEMP/verified/node_modules/.bin/$BINARY" --to "$BINARY"
