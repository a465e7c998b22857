#!/bin/sh
# Hands the failing test to Codex until it passes. To run it with no account, in a copy of this folder:
#
#   git init && harn mock --script model.yaml -- sh fix.sh
set -eu

tries=0
until failure=$(sh check.sh); do
  [ $((tries += 1)) -le 3 ] || exit 1
  codex exec --sandbox workspace-write "Fix sum.sh. The test says: $failure" </dev/null 2>>codex.log
done
echo "The test passes after $tries tries."
