import { STATE_FOLDER } from '../base/config/paths.js';
import { shellQuote } from '../base/text/shell-word.js';

export const PHASES = ['before', 'after'] as const;

export type Phase = (typeof PHASES)[number];

/** Git-ignored, and the only thing that `init` writes with a host path in it. */
export const LAUNCHER: string = `${STATE_FOLDER}/bin/harn`;

/** Where a hook looks for harn after PATH, from the root. */
export const HOOK_FOLDERS: readonly string[] = ['node_modules/.bin', `${STATE_FOLDER}/bin`];

const call = (id: string, phase: Phase): string => `harn hook ${id} ${phase}`;

/**
 * The line that goes into shared settings. It runs on a teammate's machine too, from any folder of the project and
 * under any login shell, and it succeeds in silence where harn is missing or broken. Vendors tie trust to this
 * text, so a change to it would cost every user an approval.
 */
export function hookCommand(id: string, phase: Phase): string {
  const climb = `until [ -d ${STATE_FOLDER} ] || [ -f .git ] || [ -f .git/HEAD ]; do [ "$PWD" != / ] && cd .. || exit; done`;
  const path = ['$PATH', ...HOOK_FOLDERS.map((folder) => `$PWD/${folder}`)].join(':');
  return `sh -c '${climb}; PATH="${path}" ${call(id, phase)}' 2>/dev/null || true`;
}

/** Also true of a line that the operator has adapted, such as `pnpm exec harn hook …`. */
export function isHookCommand(text: string, id: string, phase: Phase): boolean {
  return new RegExp(`\\b${call(id, phase)}(?![\\w-])`).test(text);
}

/** Lets the hooks find a harn that is on no PATH. */
export function launcherScript({ node, script }: { node: string; script: string }): string {
  return `#!/bin/sh
# Written by harn init, for this machine's compaction hooks.
node=${shellQuote(node)}
[ -x "$node" ] || node=node
exec "$node" ${shellQuote(script)} "$@"
`;
}
