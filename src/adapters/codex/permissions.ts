import { isAbsolute, join } from 'node:path';
import { paths, rules } from '../../adapter-kit/index.js';
import type { Host, Refusal, TurnRequest } from '../../sdk/index.js';
import { deniedPaths } from './guards/denied-paths.js';

const { isWithin, upwards } = paths;

export const PROFILE = 'harn';

/** TOML's basic strings are JSON's, but for DEL. */
export const toml = (text: string): string => JSON.stringify(text).replaceAll('\u007f', '\\u007f');

export const codexHome = ({ env, home }: Host): string => env.CODEX_HOME || join(home, '.codex');

const writableFolders = ({ sandbox, cwd, writableRoots = [] }: TurnRequest): string[] =>
  sandbox === 'workspace-write' ? [...new Set([cwd, ...writableRoots])] : [];

/** Codex reads such a path as a pattern and exits at start-up; it says that a last `**` names a subtree (0.177.3). */
export function refusePatterns(request: TurnRequest): Refusal | undefined {
  const folder = writableFolders(request).find((path) => /[*?[\]]/.test(path));
  if (!folder) return undefined;
  return {
    refusal: `Codex's sandbox cannot make ${folder} writable, since the path holds one of * ? [ ].`,
    hint: 'Name a folder above it instead.',
  };
}

export const configFolders = (host: Host): string[] => [
  codexHome(host),
  '/etc/codex',
  ...upwards(host.cwd).map((folder) => join(folder, '.codex')),
];

const inlineTable = (entries: Iterable<[string, string]>): string =>
  `{${[...entries].map(([key, value]) => `${toml(key)}=${value}`).join(',')}}`;

/** The places that the turn's own rules of one kind deny. */
const deniedByRule = ({ policy }: TurnRequest, kind: string, host: Host): { base: string; glob: string }[] =>
  rules
    .list(policy, host)
    .flatMap((rule) => (rule.kind === kind && rule.decision === 'deny' && rule.path) || [])
    .map(({ base, glob }) => ({ base: host.realPath(base), glob: glob.replace(/^\*\*\/?$/, '') }));

function filesystem(request: TurnRequest, host: Host): string {
  const denied = deniedPaths(host, configFolders(host));
  const closed = [
    ...denied.flatMap(({ key, subpath = '' }) => (isAbsolute(key) ? join(key, subpath) : [])),
    ...deniedByRule(request, 'read', host).map(({ base, glob }) => join(base, glob)),
  ];
  // Codex takes a pattern only for what may not be read.
  const locked = deniedByRule(request, 'edit', host).flatMap(({ base, glob }) => (glob ? [] : base));
  // An allow rule runs its command unconfined, unless the profile has an unreadable path that this would
  // expose (0.144.6 and 0.177.3). So the profile names one, which does not exist.
  const table = new Map([
    [':root', '"read"'],
    ['/nonexistent/harn', '"deny"'],
  ]);
  // The longest path wins, so a writable folder would reopen part of a denied one.
  for (const folder of writableFolders(request)) if (!isWithin(folder, closed)) table.set(folder, '"write"');
  for (const path of locked)
    if (isWithin(path, writableFolders(request)) && !isWithin(path, closed)) table.set(path, '"read"');
  for (const path of closed) table.set(path, '"deny"');
  for (const key of new Set(denied.map((entry) => entry.key).filter((key) => !isAbsolute(key)))) {
    const subpaths = denied.filter((entry) => entry.key === key).map(({ subpath }) => subpath ?? '.');
    const isWhole = subpaths.includes('.');
    table.set(key, isWhole ? '"deny"' : inlineTable(new Map(subpaths.map((path) => [path, '"deny"']))));
  }
  return inlineTable(table);
}

/** The `-c` settings that carry the sandbox and the policy. */
export function permissionSettings(request: TurnRequest, host: Host): string[] {
  const { sandbox, policy = {} } = request;
  return [
    ...(sandbox
      ? [`default_permissions="${PROFILE}"`, `permissions.${PROFILE}.filesystem=${filesystem(request, host)}`]
      : []),
    ...(policy.shell === 'deny' ? ['features.shell_tool=false'] : []),
    // A search runs at the provider, where nobody can be asked, so a policy that asks about all goes without.
    ...(policy.web ? [`web_search="${policy.web === 'allow' ? 'live' : 'disabled'}"`] : []),
  ];
}
