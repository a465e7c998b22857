# Fails a pull request that lets an agent do more without asking. It needs no secret, and suits a repository of any
# language. Copy it to .github/workflows/, and replace OWNER and COMMIT with the place and version of harn that you use.
name: Audit the agents

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  audit:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: OWNER/harn@COMMIT
        with:
          # On the main branch, it only reports.
          fail-on: ${{ github.event_name == 'push' && 'never' || 'unasked' }}

  # Optional: shows each finding at its line. Only this job may write, and it runs nothing of the project.
  code-scanning:
    needs: audit
    if: ${{ !cancelled() && (github.event_name == 'push' || github.event.pull_request.head.repo.full_name == github.repository) }}
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      actions: read
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - uses: actions/download-artifact@v8
        with:
          name: harn-audit
          path: ${{ runner.temp }}/audit

      - uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ runner.temp }}/audit/audit.sarif
