import { dirname, isAbsolute, join } from 'node:path';
import type { Host, PathRule, Refusal, TurnRequest } from '../../sdk/index.js';
import { paths, rules, setup } from '../../sdk/kit/index.js';
import { denies, filesystemTable, operatorPaths, type PathEntry, placeOf, toml } from './rules/paths.js';

const { isWithin, upwards } = paths;

export const PROFILE = 'harn';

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

/** The places that the turn's own rules of one kind deny. For a missing one, Codex would bar the folders above it too. */
const deniedByRule = ({ policy }: TurnRequest, kind: string, host: Host): { base: string; glob: string }[] =>
  rules
    .list(policy, host)
    .flatMap((rule) => (rule.kind === kind && rule.decision === 'deny' && rule.path) || [])
    .map(({ base, glob }) => ({ base: host.realPath(base), glob: glob.replace(/^\*\*\/?$/, '') }))
    .filter(({ base }) => setup.exists(host, kind === 'edit' ? dirname(base) : base));

const MANAGED_CONFIG = '/etc/codex/managed_config.toml';

const configFiles = (folders: string[]): string[] => [
  MANAGED_CONFIG,
  ...folders.map((folder) => join(folder, 'config.toml')),
];

/** Everything, unless the operator's profile lists what may be read. A project may be untrusted, and cannot add to that. */
function readablePaths(host: Host): PathEntry[] {
  const own = operatorPaths(host, configFiles([codexHome(host), '/etc/codex']));
  const root = own.find(({ key, subpath }) => (key === ':root' && !subpath) || key === '/');
  if (own.length === 0 || (root && !denies(root))) return [{ key: ':root', access: 'read' }];
  return own.filter((entry) => !denies(entry)).map((entry) => ({ ...entry, access: 'read' }));
}

/** What the operator's permission profile closes. To be able to read a whole folder is no limit on part of it. */
export function closedPaths(host: Host): PathRule[] {
  return operatorPaths(host, configFiles(configFolders(host))).flatMap((entry): PathRule[] => {
    const path = placeOf(entry, host.cwd);
    const isClosed = denies(entry) || (entry.access === 'read' && !isWithin(host.cwd, [path]));
    if (!isClosed || !isAbsolute(path)) return [];
    const text = `${toml(entry.subpath ?? entry.key)} = "${entry.access}"`;
    return [{ text, kind: denies(entry) ? 'read' : 'edit', decision: 'deny', path, needsSandbox: true }];
  });
}

function filesystem(request: TurnRequest, host: Host): string {
  const operator = operatorPaths(host, configFiles(configFolders(host)));
  const place = (entry: PathEntry): string => placeOf(entry, request.cwd);
  const lines = (keys: string[], access: string): PathEntry[] => keys.map((key) => ({ key, access }));
  const unread = deniedByRule(request, 'read', host).map(({ base, glob }) => join(base, glob));
  const denied = [...operator.filter(denies), ...lines(unread, 'deny')];
  // The longest path wins, so a writable folder would reopen part of a denied one.
  const closed = denied.map(place).filter((path) => isAbsolute(path));
  const writable = writableFolders(request).filter((folder) => !isWithin(folder, closed));
  const locked = [
    // The sandbox is asked to open its folders, but not what the operator keeps read-only within them.
    ...operator
      .filter(({ access }) => access === 'read')
      .map(place)
      .filter((path) => !writable.includes(path)),
    // Codex takes a pattern only for what may not be read.
    ...deniedByRule(request, 'edit', host).flatMap(({ base, glob }) => (glob ? [] : base)),
  ].filter((path) => isWithin(path, writable) && !isWithin(path, closed));
  return filesystemTable([
    ...readablePaths(host),
    // An allow rule runs its command unconfined, unless the profile has an unreadable path that this would
    // expose (0.144.6 and 0.177.3). So the profile names one, which does not exist.
    ...lines(['/nonexistent/harn'], 'deny'),
    ...lines(writable, 'write'),
    ...lines(locked, 'read'),
    ...denied,
    ...lines(
      (host.secretFiles ?? []).map((path) => path.replace(/[*[\]]/g, '?')),
      'deny',
    ),
  ]);
}

/** The `-c` settings that carry the sandbox and the policy. */
export function permissionSettings(request: TurnRequest, host: Host): string[] {
  const { sandbox, policy = {} } = request;
  return [
    ...(sandbox
      ? [`default_permissions="${PROFILE}"`, `permissions.${PROFILE}.filesystem=${filesystem(request, host)}`]
      : []),
    ...(policy.shell === 'deny' ? ['features.shell_tool=false'] : []),
  ];
}
