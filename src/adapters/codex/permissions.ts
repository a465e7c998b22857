import { isAbsolute, join } from 'node:path';
import { paths } from '../../adapter-kit/index.js';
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

const configFolders = (host: Host): string[] => [
  codexHome(host),
  '/etc/codex',
  ...upwards(host.cwd).map((folder) => join(folder, '.codex')),
];

const inlineTable = (entries: Iterable<[string, string]>): string =>
  `{${[...entries].map(([key, value]) => `${toml(key)}=${value}`).join(',')}}`;

function filesystem(request: TurnRequest, host: Host): string {
  const denied = deniedPaths(host, configFolders(host));
  const closed = denied.flatMap(({ key, subpath = '' }) => (isAbsolute(key) ? join(key, subpath) : []));
  // An allow rule runs its command unconfined, unless the profile has an unreadable path that this would
  // expose (0.144.6 and 0.177.3). So the profile names one, which does not exist.
  const table = new Map([
    [':root', '"read"'],
    ['/nonexistent/harn', '"deny"'],
  ]);
  // The longest path wins, so a writable folder would reopen part of a denied one.
  for (const folder of writableFolders(request)) if (!isWithin(folder, closed)) table.set(folder, '"write"');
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
    ...(policy.web ? [`web_search="${policy.web === 'allow' ? 'live' : 'disabled'}"`] : []),
  ];
}

/** `untrusted` asks about every command and edit. `undefined` leaves it to the operator's config. */
export function approvalPolicy({ sandbox, policy = {}, resume }: TurnRequest): string | undefined {
  if (sandbox) return 'never';
  const { shell, edit } = policy;
  if (shell === 'allow' || shell === 'ask' || edit === 'ask' || edit === 'deny') return 'untrusted';
  // A thread remembers its policy, which an earlier turn's options may have set.
  return edit || resume ? 'on-request' : undefined;
}

/**
 * An approved command first runs in Codex's default sandbox, and is tried again outside only if it fails there
 * at once (0.177.3). So that approval does not depend on timing, a read-only default opens the workspace.
 * Not `/tmp`, where a stopped command leaves mount points, and not full access, which the session would remember.
 */
export function turnSandbox(
  { sandbox, policy = {} }: TurnRequest,
  threadSandbox: string | undefined,
): object | undefined {
  const approves = policy.shell === 'allow' || policy.shell === 'ask';
  if (sandbox || !approves || threadSandbox !== 'readOnly') return undefined;
  return { type: 'workspaceWrite', excludeSlashTmp: true };
}

export function refusePolicy({ sandbox, policy = {} }: TurnRequest, host: Host): Refusal | undefined {
  if (policy.web === 'ask')
    return { refusal: 'Codex cannot ask before a web search.', hint: 'Allow or deny web.' };
  const guardsEdits = sandbox === 'workspace-write' && (policy.edit === 'ask' || policy.edit === 'deny');
  // A request to run unconfined looks exactly like any other (0.177.3), so under a sandbox none may be approved.
  if (sandbox && (policy.shell === 'ask' || guardsEdits)) {
    return {
      refusal:
        'Codex cannot ask about commands or hold back edits inside a sandbox: an approval could lift it.',
      hint: 'Leave out the sandbox or that rule. To forbid all writes, use --sandbox read-only.',
    };
  }
  const rules = policy.shell === 'ask' && allowRulesFile(host);
  if (!rules) return undefined;
  return {
    refusal: `Codex would not ask about the commands that ${rules} allows.`,
    hint: 'Remove its allow rules, or confine the agent with --sandbox instead.',
  };
}

function allowRulesFile(host: Host): string | undefined {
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
  return files.find((file) => file.endsWith('.rules') && rulesIn(file).some(allows));
}
