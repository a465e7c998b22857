import { join } from 'node:path';
import { findRoot, homeFolder } from '../base/config/paths.js';
import { HarnError } from '../base/errors/harn-error.js';
import type { Environment } from '../base/process/launch.js';
import { openLab, requireUnchanged } from '../lab/lab.js';
import { startMock } from '../lab/mock/start.js';
import { openProject } from '../lab/project.js';
import type { Notice } from '../sdk/index.js';
import type { Runnable } from '../turn/binary/binary.js';
import { startTappedTurn } from '../turn/turn.js';
import { type Finding, ok, warn } from './host-checks.js';

/** One harmless call, since a hook shows that it fails only when it runs. */
const REPLIES = [{ steps: [{ run: 'true' }, { say: 'Done.' }] }];

export interface NoticeFinding extends Finding {
  notices: Notice[];
}

/** Whether the adapter reports notices, and can be given the operator's settings without their login. */
export const canCheckNotices = ({ features, redirect }: Runnable): boolean =>
  features.includes('strict') && redirect?.userSettings !== undefined;

/** Runs a turn in the lab's copy of the folder, with the operator's settings and variables, and the trust that they gave. */
export async function checkNotices(
  adapter: Runnable,
  real: string,
  env: Environment,
): Promise<NoticeFinding> {
  // In the home folder there is no project, but the operator's own settings can still be checked.
  const project = await openProject({ cwd: real, env }, findRoot(real, env), [adapter]).catch(
    (error: unknown) => {
      if (error instanceof HarnError && error.code === 'usage') return undefined;
      throw error;
    },
  );
  await using lab = await openLab(project ?? { env });
  const cwd = (project && lab.copy?.inward(project.cwd)) ?? lab.folder();
  await using mock = await startMock(lab, {
    replies: REPLIES,
    adapters: [adapter],
    cwd: project?.cwd ?? cwd,
    user: true,
    keeps: 'variables',
  });
  const options = {
    prompt: 'This is a check by harn doctor.',
    cwd,
    env: mock.env,
    policy: adapter.features.includes('policy') ? { shell: 'allow' as const } : undefined,
    maxTurns: adapter.features.includes('maxTurns') ? 4 : undefined,
    timeoutMs: 60_000,
    subscriptionOnly: false,
  };
  const result = await (await startTappedTurn(adapter, options, { enclosure: lab })).result;
  await requireUnchanged(lab);
  const atHome = (text: string): string =>
    text
      .replaceAll(`${mock.home}/`, join(homeFolder(env), '/'))
      .replaceAll(lab.copy?.top ?? cwd, project?.top ?? real);
  const notices = result.notices.map(({ code, message }) => ({ code, message: atHome(message) }));
  if (notices.length > 0) {
    const detail = notices.map(({ code, message }) => `${message} [${code}]`).join('\n');
    const lacksKeys = notices.some(({ code }) => code === 'mcp_unavailable');
    return {
      ...warn(
        detail,
        lacksKeys ? 'A server in your own settings was tried without its credentials.' : undefined,
      ),
      notices,
    };
  }
  if (result.error) return { ...warn(`Not checked: ${atHome(result.error.message)}`), notices };
  return { ...ok('A scripted turn in this folder gave none.'), notices };
}
