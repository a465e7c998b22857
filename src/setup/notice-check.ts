import { join } from 'node:path';
import { homeFolder } from '../config/paths.js';
import { HOME_VARIABLE } from '../mock/home.js';
import { startMock } from '../mock/start.js';
import type { Environment } from '../process/launch.js';
import type { Notice } from '../sdk/index.js';
import type { Runnable } from '../turn/binary/binary.js';
import { runTurn } from '../turn/turn.js';
import { type Finding, ok, warn } from './host-checks.js';

/** One harmless call, since a hook shows that it fails only when it runs. */
const REPLIES = [{ steps: [{ run: 'true' }, { say: 'Done.' }] }];

export interface NoticeFinding extends Finding {
  notices: Notice[];
}

/** Whether the adapter reports notices, and can be given the operator's settings without their login. */
export const canCheckNotices = ({ features, redirect }: Runnable): boolean =>
  features.includes('strict') && redirect?.userSettings !== undefined;

/** Runs a turn in the folder against the scripted model, with the operator's settings and the trust that they gave. */
export async function checkNotices(adapter: Runnable, cwd: string, env: Environment): Promise<NoticeFinding> {
  const mock = await startMock({ replies: REPLIES, adapters: [adapter], cwd, env, user: true, trusted: [] });
  const options = {
    prompt: 'This is a check by harn doctor.',
    cwd,
    env: mock.env,
    policy: adapter.features.includes('policy') ? { shell: 'allow' as const } : undefined,
    maxTurns: adapter.features.includes('maxTurns') ? 4 : undefined,
    timeoutMs: 60_000,
    subscriptionOnly: false,
  };
  const result = await runTurn(adapter, options).finally(mock.close);
  const atHome = (text: string): string =>
    text.replaceAll(join(mock.env[HOME_VARIABLE] ?? '', '/'), join(homeFolder(env), '/'));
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
