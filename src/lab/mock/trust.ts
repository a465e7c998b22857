import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { findRoot } from '../../base/config/paths.js';
import { isWithin, upwards } from '../../base/paths.js';
import type { Adapter, Host, RedirectTarget } from '../../sdk/index.js';
import type { MockToolCall } from './types.js';

export interface Trust extends Pick<RedirectTarget, 'trusted' | 'trustedHooks'> {
  /** What lack of trust did to a run with these calls, if anything. */
  warning(calls: readonly MockToolCall[]): string | undefined;
}

/** The folders by which a CLI may know the project: this one, its root, its work tree and that one's repository. */
function rootsOf({ cwd, readFile }: Host): { top: string; roots: string[] } {
  const root = findRoot(cwd, { HOME: cwd });
  const top = upwards(cwd).find((folder) => existsSync(join(folder, '.git'))) ?? root;
  const main = /^gitdir: (.+)\/\.git\/worktrees\//.exec(readFile(join(top, '.git')) ?? '')?.[1];
  return { top, roots: [...new Set([cwd, root, top, main ?? top])] };
}

/**
 * The trust that the operator has given their own CLI, so that a fresh machine has none. `forced` adds the project's
 * folder. `inward` changes a real path to that of a copy.
 */
export function trustOf(
  { profile, redirect }: Adapter,
  host: Host,
  forced: boolean | undefined,
  inward: (text: string) => string,
): Trust {
  const { top, roots } = rootsOf(host);
  const { folders = [], hooks = {}, isExact, needed = [], without } = redirect?.trust?.(host, top) ?? {};
  const trusted = [...folders, ...(forced ? roots : [])];
  const isTrusted = roots.some((root) => (isExact ? trusted.includes(root) : isWithin(root, trusted)));
  const namesOf = (parts: typeof needed): string =>
    parts.map(({ part, file }) => `${part ? `${part} in ` : ''}${relative(host.cwd, file)}`).join(', ');
  return {
    trusted: [...new Set(trusted.map(inward))],
    trustedHooks: Object.fromEntries(Object.entries(hooks).map(([key, hash]) => [inward(key), hash])),
    warning(calls) {
      const start = `On this machine ${profile.id} does not trust`;
      const skipped = namesOf(needed.filter(({ isHookUntrusted }) => isHookUntrusted));
      if (isTrusted)
        return skipped
          ? `${start} the hooks in ${skipped}, so it skips them unless the command trusts them.`
          : undefined;
      const hasFault = calls.some(({ adapter, fault }) => adapter === profile.id && fault);
      const effects = [needed.length > 0 && `leaves off ${namesOf(needed)}`, hasFault && without].filter(
        Boolean,
      );
      if (effects.length === 0) return undefined;
      return `${start} this folder, so it ${effects.join(', and ')}. If the folder is trusted where the automation runs, pass --trust, or set trust: true in a test.`;
    },
  };
}
