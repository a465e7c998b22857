import { join, resolve } from 'node:path';
import type { Host, Refusal, TurnRequest, VendorEvent } from '../../sdk/index.js';
import { paths } from '../../sdk/kit/index.js';
import { linkedDefinitions } from './permissions/skills.js';
import { locate, parseRule } from './rules/syntax.js';
import { readSettings, repositoryOf, type SettingsFile } from './settings.js';

const { isWithin } = paths;

/** Tools that write without passing through the sandbox or an edit approval. */
export const UNCONFINED_TOOLS: string[] = [
  'EnterWorktree',
  'ExitWorktree',
  'CronCreate',
  'Agent(isolation:*)',
];

/** A subagent's definition or a workflow can ask for a worktree too, which Claude Code makes outside the sandbox. */
export const NO_WORKTREES: object = {
  WorktreeCreate: [
    { hooks: [{ type: 'command', command: 'echo The sandbox allows no worktree. >&2; exit 1' }] },
  ],
};

export function writableFolders({ sandbox, cwd, writableRoots = [] }: TurnRequest): string[] {
  return sandbox === 'workspace-write' ? [cwd, ...writableRoots] : [];
}

/** Covers commands only. The edit tools are made to ask, and their paths are checked then. */
export function sandboxSettings(request: TurnRequest, host: Host): object {
  const shared = repositoryOf(host)?.shared;
  const linked = linkedDefinitions(host);
  return {
    enabled: true,
    // Without this, a host that lacks bubblewrap runs commands unconfined and says so only on stderr (2.1.358).
    failIfUnavailable: true,
    allowUnsandboxedCommands: false,
    autoAllowBashIfSandboxed: false,
    filesystem: {
      ...(host.secretFiles?.length && { denyRead: host.secretFiles }),
      ...(request.sandbox === 'read-only'
        ? { denyWrite: shared ? [request.cwd, shared] : [request.cwd] }
        : { allowWrite: request.writableRoots ?? [], ...(linked.length > 0 && { denyWrite: linked }) }),
    },
  };
}

/** Lists in settings are merged, so an operator's rule that widens the sandbox cannot be overridden, only refused. */
export function refuseEscapes(request: TurnRequest, host: Host): Refusal | undefined {
  // Under read-only the working folder is denied, and a denial wins.
  const harmless = [request.cwd, ...writableFolders(request)];
  for (const file of readSettings(host)) {
    const outside = openedPaths(file, host).find(({ path }) => !isWithin(host.realPath(path), harmless));
    const rule =
      outside?.rule ??
      (file.sandbox?.excludedCommands.length ? 'sandbox.excludedCommands' : undefined) ??
      (file.sandbox?.filesystem?.disabled ? 'sandbox.filesystem.disabled' : undefined);
    if (!rule) continue;
    return {
      refusal: `The sandbox would not hold: ${rule} in ${file.path} lets commands write outside it.`,
      hint: outside ? 'Remove that rule, or name its folder with --writable-root.' : 'Remove that setting.',
    };
  }
  return undefined;
}

function openedPaths(
  { base, permissions, sandbox }: SettingsFile,
  host: Host,
): { rule: string; path: string }[] {
  const fixedPart = (path: string, from: string): string => {
    const fixed = path.replace(/[*?[{].*/s, '');
    return fixed.startsWith('~') ? join(host.home, fixed.slice(1)) : resolve(from, fixed);
  };
  const editRules = (permissions?.allow ?? []).flatMap((rule) => {
    const { tool, scope, closed } = parseRule(rule);
    if (!scope || !closed || !/^(Edit|Write)$/.test(tool)) return [];
    // A bare `~` or `..` counts as the folder that it could open, and not as a name to match.
    if (!scope.startsWith('/')) return { rule, path: fixedPart(scope, host.cwd) };
    const { folder, glob } = locate(scope, { ...host, base });
    return { rule, path: fixedPart(`./${glob}`, folder) };
  });
  const listed = (rule: string, paths: string[] = [], from: string): { rule: string; path: string }[] =>
    paths.map((path) => ({ rule: `${rule} "${path}"`, path: fixedPart(path, from) }));
  return [
    ...editRules,
    ...listed('permissions.additionalDirectories', permissions?.additionalDirectories, host.cwd),
    ...listed('sandbox.filesystem.allowWrite', sandbox?.filesystem?.allowWrite, base),
  ];
}

/** A bubblewrap that is installed but cannot start passes Claude Code's own check, and then fails every command. */
export function sandboxFault(events: VendorEvent[]): string | undefined {
  const outputs = events.flatMap(
    (event) => (event.type === 'tool' && event.status === 'failed' && event.output) || [],
  );
  return outputs
    .map((output) => /^Exit code \d+\n((?:bwrap|apply-seccomp): .*)/.exec(output)?.[1])
    .find(Boolean);
}
