#!/bin/sh
# Calls Claude Code until it says DONE. To run it with no account, in a copy of this folder:
#
#   harn mock --script model.yaml -- sh loop.sh
set -eu

for round in 1 2 3 4 5; do
  answer=$(claude -p 'Do the next task, and note it in progress.txt. Say DONE when none is left.' \
    --permission-mode acceptEdits </dev/null)
  echo "Round $round: $answer"
  case $answer in *DONE*) exit 0 ;; esac
done
exit 1
