import { basename, dirname, isAbsolute, join } from 'node:path';
import { paths, rules } from '../../adapter-kit/index.js';
import type { Host, PathRule, Refusal, TurnRequest } from '../../sdk/index.js';
import { denies, operatorPaths, type PathEntry } from './guards/operator-paths.js';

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

const exists = (path: string, host: Host): boolean => host.listFolder(dirname(path)).includes(basename(path));

/** The places that the turn's own rules of one kind deny. For a missing one, Codex would bar the folders above it too. */
const deniedByRule = ({ policy }: TurnRequest, kind: string, host: Host): { base: string; glob: string }[] =>
  rules
    .list(policy, host)
    .flatMap((rule) => (rule.kind === kind && rule.decision === 'deny' && rule.path) || [])
    .map(({ base, glob }) => ({ base: host.realPath(base), glob: glob.replace(/^\*\*\/?$/, '') }))
    .filter(({ base }) => exists(kind === 'edit' ? dirname(base) : base, host));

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

/** A later line for a path replaces an earlier one. `none` is the word for `deny` that older builds know too. */
function filesystemTable(entries: PathEntry[]): string {
  const table = new Map<string, Map<string, string>>();
  for (const { key, subpath = '.', access } of entries)
    table.set(key, new Map(table.get(key)).set(subpath, `"${access === 'deny' ? 'none' : access}"`));
  const accessOf = (lines: Map<string, string>): string =>
    (lines.size === 1 && lines.get('.')) || inlineTable(lines);
  return inlineTable([...table].map(([key, lines]) => [key, accessOf(lines)]));
}

/** What the operator's permission profile closes. To be able to read a whole folder is no limit on part of it. */
export function closedPaths(host: Host): PathRule[] {
  return operatorPaths(host, configFiles(configFolders(host))).flatMap((entry): PathRule[] => {
    const path = join(entry.key === ':workspace_roots' ? host.cwd : entry.key, entry.subpath ?? '');
    const isClosed = denies(entry) || (entry.access === 'read' && !isWithin(host.cwd, [path]));
    if (!isClosed || !isAbsolute(path)) return [];
    const text = `${toml(entry.subpath ?? entry.key)} = "${entry.access}"`;
    return [{ text, kind: denies(entry) ? 'read' : 'edit', decision: 'deny', path, needsSandbox: true }];
  });
}

function filesystem(request: TurnRequest, host: Host): string {
  const operator = operatorPaths(host, configFiles(configFolders(host)));
  const placeOf = ({ key, subpath = '' }: PathEntry): string =>
    join(key === ':workspace_roots' ? request.cwd : key, subpath);
  const lines = (keys: string[], access: string): PathEntry[] => keys.map((key) => ({ key, access }));
  const unread = deniedByRule(request, 'read', host).map(({ base, glob }) => join(base, glob));
  const denied = [...operator.filter(denies), ...lines(unread, 'deny')];
  // The longest path wins, so a writable folder would reopen part of a denied one.
  const closed = denied.map(placeOf).filter((path) => isAbsolute(path));
  const writable = writableFolders(request).filter((folder) => !isWithin(folder, closed));
  const locked = [
    // The sandbox is asked to open its folders, but not what the operator keeps read-only within them.
    ...operator
      .filter(({ access }) => access === 'read')
      .map(placeOf)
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
