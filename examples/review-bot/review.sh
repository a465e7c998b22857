#!/bin/sh
# Reviews the current branch against a base, and prints the review. It changes nothing, and spends at most 50 cents.
#
#   ./review.sh origin/main
#   ./review.sh origin/main --adapter codex --model gpt-5.5    # needs that model's price in harn's config
set -eu
base=${1:?Name the branch to compare with.}
shift
diff=$(git diff "$base"...HEAD)

printf '%s\n' "$diff" | harn run "Review this change." \
  --instructions-file "$(dirname "$0")/instructions.md" \
  --attach - \
  --sandbox read-only \
  --allow 'shell:git log*' --allow 'shell:git show*' --allow 'shell:git blame*' \
  --allow read --deny read:.env \
  --budget-usd 0.50 \
  --strict \
  "$@"
