import { dirname, isAbsolute, join } from 'node:path';
import { paths } from '../../../adapter-kit/index.js';
import type { Host } from '../../../sdk/index.js';
import { trustedHooks } from '../config.js';
import { codexHome, configFolders } from '../permissions.js';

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

/** Codex does not ask about a command that one of its own rules allows. */
export function hasAllowRules(host: Host): boolean {
  const files = configFolders(host).flatMap((home) =>
    host.listFolder(join(home, 'rules')).map((name) => join(home, 'rules', name)),
  );
  // A rule that names no decision allows.
  const allows = (rule: string): boolean => !/decision\s*=\s*["'](prompt|forbidden)["']/.test(rule);
  const rulesIn = (file: string): string[] =>
    (host.readFile(file) ?? '')
      .replace(/^\s*#.*$/gm, '')
      .split(/\bprefix_rule\s*\(/)
      .slice(1);
  return files.some((file) => file.endsWith('.rules') && rulesIn(file).some(allows));
}
