name: harn audit
description: See what each coding agent can do in this repository without asking, and fail a pull request that makes it worse.

inputs:
  since:
    description: "The commit to compare with. Default: on a pull request its base, and otherwise none."
    default: ${{ github.event_name == 'pull_request' && 'HEAD^1' || '' }}
  fail-on:
    description: "The mildest outcome that fails the job: unasked, asked or never."
    default: unasked
  adapters:
    description: "Adapter ids, separated by spaces. Default: as for harn audit."
    default: ""
  folder:
    description: The project's folder in the repository.
    default: .
  artifact:
    description: The name of the artifact that gets the reports. Each use in one workflow needs its own.
    default: harn-audit

outputs:
  sarif:
    description: The path of the SARIF report.
    value: ${{ steps.audit.outputs.sarif }}
  reports:
    description: The folder that holds audit.json, audit.sarif and audit.html.
    value: ${{ steps.audit.outputs.reports }}

runs:
  using: composite
  steps:
    - name: Refuse an event that gives a fork's code your secrets
      shell: bash
      run: |
        case "$GITHUB_EVENT_NAME" in
          pull_request_target | workflow_run)
            echo "::error::An audit runs the project's hooks, and $GITHUB_EVENT_NAME has secrets and a write token. Use pull_request."
            exit 2
            ;;
        esac

    - uses: actions/checkout@v7
      with:
        # The pull request's hooks and MCP servers really run, so leave no token on disk.
        persist-credentials: false
        # Keep what an earlier step installed for the hooks.
        clean: false
        # A pull request is checked out as a merge, whose first parent is its base.
        fetch-depth: ${{ (inputs.since == '' || inputs.since == 'HEAD^1') && '2' || '0' }}

    - uses: actions/setup-node@v7
      with:
        node-version: 24
        package-manager-cache: false

    - name: Let the vendors' sandboxes start
      if: runner.os == 'Linux'
      shell: bash
      run: |
        sudo apt-get update -qq
        sudo apt-get install -y -qq bubblewrap socat
        sudo sysctl -e -w kernel.apparmor_restrict_unprivileged_userns=0

    - name: Install harn, and the CLIs that it is tested with
      shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/install-for-action.js"

    - name: Audit
      id: audit
      shell: bash
      env:
        SINCE: ${{ inputs.since }}
        FAIL_ON: ${{ inputs.fail-on }}
        ADAPTERS: ${{ inputs.adapters }}
        FOLDER: ${{ inputs.folder }}
      run: |
        export PATH="$GITHUB_ACTION_PATH/fixtures/vendors/node_modules/.bin:$PATH"
        harn() { node "$GITHUB_ACTION_PATH/bin/run.js" "$@"; }
        cd -- "$FOLDER"
        harn adapter install

        flags=("--fail-on=$FAIL_ON")
        if [ -n "$SINCE" ]; then flags+=("--since=$SINCE"); fi
        read -ra ids <<< "${ADAPTERS//$'\n'/ }"
        for id in "${ids[@]}"; do flags+=("--adapter=$id"); done
        reports=$(mktemp -d "$RUNNER_TEMP/harn-audit-XXXXXX")
        code=0
        harn audit "${flags[@]}" --json > "$reports/audit.json" || code=$?
        if [ "$code" -gt 1 ]; then
          cat "$reports/audit.json"
          exit "$code"
        fi

        # Exit 1 only repeats the audit's answer.
        render() { harn audit --format "$1" --merge "$reports/audit.json" || [ $? -eq 1 ]; }
        render markdown >> "$GITHUB_STEP_SUMMARY"
        render sarif > "$reports/audit.sarif"
        render html > "$reports/audit.html"
        printf 'sarif=%s\nreports=%s\n' "$reports/audit.sarif" "$reports" >> "$GITHUB_OUTPUT"
        # The runner would obey a command in the project's text.
        resume=$(node -p 'crypto.randomUUID()')
        echo "::stop-commands::$resume"
        render text
        echo "::$resume::"
        exit "$code"

    - if: ${{ !cancelled() && steps.audit.outputs.reports != '' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.audit.outputs.reports }}
