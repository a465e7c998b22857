# Tries your agents' rules, hooks, MCP servers and instruction files on every pull request. It needs no secret and
# spends no tokens. Copy it to .github/workflows/ in a repository whose package.json has harn among its dependencies,
# and whose .harnery/config.jsonc pins a release of each CLI: { "adapters": { "codex": { "release": "…" } } }.
name: Test the agents' guardrails

on: pull_request

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  guardrails:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          # The pull request's hooks and MCP servers really run, so leave no token on disk.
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

      - name: Install harn and the pinned releases
        run: |
          npm ci
          npx harn adapter install

      - name: Test the guardrails
        run: |
          npx harn test --require-installed --format markdown | tee -a "$GITHUB_STEP_SUMMARY"
