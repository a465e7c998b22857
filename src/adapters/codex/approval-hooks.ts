import { dirname, isAbsolute } from 'node:path';
import { paths } from '../../adapter-kit/index.js';
import type { Host, Refusal, TurnRequest } from '../../sdk/index.js';
import { trustedHooks } from './config.js';
import { codexHome } from './permissions.js';

const { isWithin } = paths;

/**
 * A PermissionRequest hook answers before the client is asked (0.177.3), so it would overrule ask, and deny for edit.
 * Switching it off instead would lift whatever it denies.
 */
export function refuseApprovalHooks({ sandbox, policy = {} }: TurnRequest, host: Host): Refusal | undefined {
  if (sandbox || (policy.shell !== 'ask' && policy.edit !== 'ask' && policy.edit !== 'deny'))
    return undefined;
  // Trust outlives a hook, and is also kept for other projects. A source that is no path may always load.
  const loads = (source: string): boolean =>
    !isAbsolute(source) ||
    (Boolean(host.readFile(source)?.includes('PermissionRequest')) &&
      (host.realPath(dirname(source)) === host.realPath(codexHome(host)) ||
        isWithin(host.cwd, [dirname(dirname(source))])));
  const source = trustedHooks(host)
    .flatMap((key) => /^(.+):permission_request:/.exec(key)?.[1] ?? [])
    .find(loads);
  if (!source) return undefined;
  return {
    refusal: `The PermissionRequest hook of ${source} could approve what the policy asks about or denies.`,
    hint: 'Switch it off with /hooks in Codex, or confine the agent with --sandbox instead.',
  };
}
