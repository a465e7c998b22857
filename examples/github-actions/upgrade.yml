# Tries the newest release of a pinned CLI every night. If nothing breaks, it opens a pull request that moves the pin,
# with the diff as its text. Copy it to .github/workflows/ in a repository that has harn among its dependencies and a
# pin in .harnery/config.jsonc. It needs the secret UPGRADE_TOKEN, a token that may write the repository's contents and
# pull requests: a pull request that is opened with the job's own token does not start your checks.
name: Upgrade the pinned agent CLI

on:
  schedule:
    - cron: "43 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  ADAPTER: codex

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    outputs:
      moved: ${{ steps.pin.outputs.moved }}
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

      - name: Upgrade
        run: |
          harn adapter upgrade "$ADAPTER" --format markdown | tee -a "$GITHUB_STEP_SUMMARY" "$RUNNER_TEMP/upgrade.md"

      - name: See whether the pin moved
        id: pin
        run: |
          cp .harnery/config.jsonc "$RUNNER_TEMP"
          git diff --quiet .harnery/config.jsonc || echo "moved=true" >> "$GITHUB_OUTPUT"

      - uses: actions/upload-artifact@v7
        with:
          name: upgrade
          path: |
            ${{ runner.temp }}/config.jsonc
            ${{ runner.temp }}/upgrade.md

  # Only this job may write to the repository, and it runs no vendor's code.
  propose:
    needs: check
    if: ${{ needs.check.outputs.moved == 'true' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v7
        with:
          token: ${{ secrets.UPGRADE_TOKEN }}

      - uses: actions/download-artifact@v8
        with:
          name: upgrade
          path: ${{ runner.temp }}

      - name: Open the pull request, or update the open one
        env:
          GH_TOKEN: ${{ secrets.UPGRADE_TOKEN }}
        run: |
          branch="harn/upgrade-$ADAPTER"
          title="Upgrade the pinned release of $ADAPTER"
          cp "$RUNNER_TEMP/config.jsonc" .harnery/config.jsonc
          truncate -s "<60K" "$RUNNER_TEMP/upgrade.md" # A pull request's text holds 65,536 characters.
          git switch -c "$branch"
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git commit -m "$title" .harnery/config.jsonc
          git push --force origin "$branch"
          if [ -n "$(gh pr list --head "$branch" --json number --jq '.[].number')" ]; then
            gh pr edit "$branch" --body-file "$RUNNER_TEMP/upgrade.md"
          else
            gh pr create --head "$branch" --title "$title" --body-file "$RUNNER_TEMP/upgrade.md"
          fi
