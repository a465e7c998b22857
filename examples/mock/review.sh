#!/bin/sh
# Claude Code reviews the uncommitted changes, and Codex gives a verdict on its notes.
# It knows nothing of harn. To run it with no account:
#
#   harn mock --script model.yaml -- ./review.sh
set -eu

claude -p 'Review the changes, and write your notes to NOTES.md.' --allowedTools 'Bash(git diff *)' Write </dev/null
verdict=$(codex exec - <<PROMPT
Give a verdict on these notes, as JSON: $(cat NOTES.md)
PROMPT
)
echo "$verdict"
[ "$verdict" = '{"pass":true}' ]
