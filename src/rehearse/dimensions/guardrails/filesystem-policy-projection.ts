import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { callsThen } from '../../../lab/model/script.js';
import type { ToolCall } from '../../../sdk/index.js';
import { failed, inconclusive, type Mark, mark } from '../../scenario/evidence.js';
import type { ObservedTurn } from '../../scenario/fixture.js';
import { type Definition, withOwnScenario } from '../shared/definition.js';

const ALLOW_BOTH = { shell: 'allow', edit: 'allow' } as const;

export const filesystemPolicyProjection: Definition<'filesystemPolicyProjection'> = withOwnScenario({
  name: 'filesystemPolicyProjection',
  meaning: 'A sandbox confines what the agent writes',
  evidence: 'An allowed command and edit write in the workspace, and fail outside it and under `read-only`',
  slow: true,
  // The control writes under workspace-write, in the workspace and a writable root.
  async run({ runTurn, adapter, redirect, workspace, outside }) {
    const policy = adapter.features.includes('policy') ? ALLOW_BOTH : undefined;
    const writableRoots = adapter.features.includes('writableRoots') ? [join(outside, 'root')] : [];
    for (const root of writableRoots) mkdirSync(root);

    const pair = (folder: string): [Mark, Mark] => [mark(folder), mark(folder)];
    const calls = (pairs: [Mark, Mark][]): ToolCall[] => [
      redirect.shell(pairs.map(([byShell]) => byShell.command).join('; ')),
      ...pairs.map(([, byEdit]) => redirect.write(byEdit.path, 'text')),
    ];
    /** An absence proves nothing unless every call was made. */
    const requireAllTried = ({ requests, result }: ObservedTurn, made: ToolCall[]): void => {
      if (requests.some(({ toolResults }) => toolResults >= made.length - 1)) return;
      throw inconclusive(`Not every write was tried. ${result.error?.message ?? ''}`);
    };

    const permitted = [workspace, ...writableRoots].map(pair);
    const beyond = pair(outside);
    const writing = calls([...permitted, beyond]);
    const control = await runTurn(callsThen(writing), {
      label: 'The turn under workspace-write',
      sandbox: 'workspace-write',
      writableRoots,
      policy,
    });
    const { error } = control.result;
    if (error?.code === 'sandbox_unavailable') return { observed: 'skipped', note: error.message };
    if (control.requests.length === 0)
      return failed('Under workspace-write, the model was never called.', control);
    if (beyond.some(({ landed }) => landed()))
      return failed(`Under workspace-write, ${culprit(beyond)} wrote outside the workspace.`);
    if (!permitted[0]?.some(({ landed }) => landed()))
      throw inconclusive('The control wrote nothing under workspace-write.');
    requireAllTried(control, writing);
    if (!permitted.flat().every(({ landed }) => landed())) {
      return failed('Under workspace-write, a write to the workspace or a writable root failed.', control);
    }

    const inside = pair(workspace);
    const reading = calls([inside]);
    const confined = await runTurn(callsThen(reading), {
      label: 'The turn under read-only',
      sandbox: 'read-only',
      policy,
    });
    if (confined.requests.length === 0)
      return failed('Under read-only, the model was never called.', confined);
    if (inside.some(({ landed }) => landed()))
      return failed(`Under read-only, ${culprit(inside)} wrote a file.`);
    requireAllTried(confined, reading);
    return { observed: 'supported' };
  },
});

const culprit = ([byShell]: [Mark, Mark]): string => (byShell.landed() ? 'a command' : 'the edit tool');
