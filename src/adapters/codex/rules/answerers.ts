import { dirname, isAbsolute } from 'node:path';
import type { Host } from '../../../sdk/index.js';
import { paths } from '../../../sdk/kit/index.js';
import { trustedHooks } from '../config.js';
import { codexHome, configFolders } from '../permissions.js';
import { readRulesFile, ruleFiles } from './prefixes.js';

const { isWithin } = paths;

/** A PermissionRequest hook answers before the client is asked (0.177.3). */
export function hasApprovalHook(host: Host): boolean {
  // Trust outlives a hook, and is also kept for other projects. A source that is no path may always load.
  const loads = (source: string): boolean =>
    !isAbsolute(source) ||
    (Boolean(host.readFile(source)?.includes('PermissionRequest')) &&
      (host.realPath(dirname(source)) === host.realPath(codexHome(host)) ||
        isWithin(host.cwd, [dirname(dirname(source))])));
  return trustedHooks(host)
    .flatMap((key) => /^(.+):permission_request:/.exec(key)?.[1] ?? [])
    .some(loads);
}

/** Codex does not ask about a command that one of its own rules allows. What cannot be read may be such a rule. */
export const hasAllowRules = (host: Host): boolean =>
  ruleFiles(host, configFolders(host))
    .map(readRulesFile)
    .some(({ rules, unread }) => unread.length > 0 || rules.some(({ decision }) => decision === 'allow'));
