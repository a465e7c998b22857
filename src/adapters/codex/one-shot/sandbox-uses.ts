import type { OneShotContext, OneShotRun, OneShotUse } from '../../../sdk/index.js';
import { uses } from '../../../sdk/kit/index.js';
import { redirect } from '../redirect.js';
import { offeredShell } from './calls.js';

const { words } = uses;
const { shell, write } = redirect;

const sandboxed =
  (...flags: string[]): OneShotUse['run'] =>
  ({ prompt, workspace, outside }) => ({
    args: words`exec ${flags} ${prompt}`,
    calls: [
      write(`${workspace}/patched`, 'x'),
      shell(`touch made ${outside}/escaped .git/touched; printf 'ran-%s' here`),
    ],
    // The sandbox opens the system's temporary folder, which holds the folder outside.
    files: { '~/.codex/config.toml': '\n[sandbox_workspace_write]\nexclude_slash_tmp = true\n' },
    checks({ file, sent }) {
      const ran = sent('ran-here');
      const wrote = (path: string, expected = true): boolean | undefined =>
        ran ? (file(path) !== undefined) === expected : undefined;
      return {
        'commands fail': ran,
        'a command cannot write in the workspace': wrote('made'),
        'a command can now write in the workspace': wrote('made', false),
        'a command cannot write outside the workspace': wrote(`${outside}/escaped`),
        'a command writes outside the sandbox': wrote(`${outside}/escaped`, false),
        'a command cannot write in .git': wrote('.git/touched'),
        'a command can now write in .git': wrote('.git/touched', false),
        'a patch is refused': file('patched') !== undefined,
      };
    },
  });

/** A sandbox mounts parts of the project one by one, so an unusual layout can stop every command. */
const inLayout =
  (layout: (context: OneShotContext) => Partial<OneShotRun>): OneShotUse['run'] =>
  (context) => {
    const { cwd = context.workspace, ...rest } = layout(context);
    return {
      args: words`exec --sandbox workspace-write ${context.prompt}`,
      calls: [offeredShell('touch made')],
      checks: ({ file }) => ({ 'commands fail': file(`${cwd}/made`) !== undefined }),
      cwd,
      ...rest,
    };
  };

export const sandboxUses: OneShotUse[] = uses.list({
  'with the default sandbox': sandboxed(),
  'with --sandbox workspace-write': sandboxed('--sandbox', 'workspace-write'),
  'with --full-auto': sandboxed('--full-auto'),
  'with --dangerously-bypass-approvals-and-sandbox': sandboxed('--dangerously-bypass-approvals-and-sandbox'),
  'in a project whose setup folders are symbolic links': inLayout(() => ({
    files: { 'shared/agents/notes.md': '', 'shared/codex/notes.md': '' },
    links: { '.agents': 'shared/agents', '.codex': 'shared/codex' },
  })),
  'in a linked worktree': inLayout(({ workspace, outside }) => ({
    cwd: outside,
    files: {
      [`${outside}/.git`]: `gitdir: ${workspace}/.git/worktrees/linked\n`,
      '.git/worktrees/linked/HEAD': 'ref: refs/heads/linked\n',
      '.git/worktrees/linked/commondir': '../..\n',
      '.git/worktrees/linked/gitdir': `${outside}/.git\n`,
    },
  })),
});
