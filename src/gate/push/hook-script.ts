import { shellQuote } from '../../base/text/shell-word.js';

const BEGIN = '# >>> harn gate >>>';
const END = '# <<< harn gate <<<';
const BLOCK = new RegExp(`^${BEGIN}.*?^${END}\n`, 'ms');

/** Where a hook goes that cannot take the block: a link, or a program that is no shell script. */
export const KEPT_NAME = 'pre-push.before-harn';

const RUN_KEPT = `#!/bin/sh
kept="$(dirname "$0")/${KEPT_NAME}"
if [ -x "$kept" ]; then exec "$kept" "$@"; fi
`;

/** The script that holds the block when the repository has none of its own. */
export const OWN_SCRIPT: string = `${RUN_KEPT}# Git LFS adds no hook where one exists, and would then upload nothing.
if [ -d "$(git rev-parse --git-common-dir)/lfs/objects" ] || git config lfs.storage >/dev/null; then
  exec git lfs pre-push "$@"
fi
`;

/** Git LFS knows this text as a hook of its own, and upgrades it. */
export const LFS_SCRIPT = '#!/bin/sh\ngit lfs pre-push "$@"\n';

/** Whether harn wrote all of a script, in this release or an earlier one. */
export const isOwnScript = (script: string): boolean => [OWN_SCRIPT, RUN_KEPT].includes(withoutBlock(script));

export function isShellScript(text: string): boolean {
  return /^#![^\n]*[/ ](ba|da|k|z)?sh( [^\n\r]*)?\n/.test(text);
}

export function withoutBlock(script: string): string {
  return script.replace(BLOCK, '');
}

/**
 * Puts the gate first in a shell script, and hands the rest its standard input again. The script stays in place
 * because hook managers, husky for one, work out what to run from its name and folder.
 */
export function withBlock(script: string, command: readonly string[]): string {
  const words = command.map(shellQuote);
  const block = `${BEGIN} Undo with: harn init --remove
harn_refs=$(cat)
(
  set -- gate pre-push -- "$@"
  if ${words.map((word) => `[ -e ${word} ]`).join(' && ')}; then
    set -- ${words.join(' ')} "$@"
  elif command -v harn >/dev/null; then
    set -- harn "$@"
  else
    echo "The gate cannot find harn. Install it, then run: harn init --gate-hook" >&2
    exit 2
  fi
  printf '%s\\n' "$harn_refs" | "$@"
) || exit
[ -z "$harn_refs" ] || exec <<HARN_REFS
$harn_refs
HARN_REFS
${END}
`;
  const rest = withoutBlock(script);
  const start = rest.indexOf('\n') + 1;
  return rest.slice(0, start) + block + rest.slice(start);
}
