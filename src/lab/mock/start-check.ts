import { createServer } from 'node:http';
import { messageOf } from '../../base/errors/harn-error.js';
import type { Environment } from '../../base/process/launch.js';
import { shellQuote } from '../../base/text/shell-word.js';
import type { Adapter, Host } from '../../sdk/index.js';
import { realHost } from '../../turn/host.js';
import { listenOnLoopback } from '../model/loopback.js';
import { nonce } from '../model/nonce.js';

export interface StartCheck {
  /** They stop a CLI that is started by its path, and would do harm in the mock's folder. */
  variables: Environment;
  /** With these lines a launcher asks whether its CLI may start where it is. None for a CLI that always may. */
  linesOf(adapter: Adapter): string;
  close(): Promise<void>;
}

const ASK = `fetch(process.argv[1] + encodeURIComponent(process.cwd())).then((answer) => answer.text()).then((why) => {
  if (why) console.error('harn mock: ' + why);
  process.exit(why ? 1 : 0);
})`;

function refusalOf(
  { profile, redirect }: Adapter,
  host: Host,
): { why?: string; stopVariables?: Environment } {
  const start = `${profile.id} was not started.`;
  try {
    const { refusal, hint = '', stopVariables } = redirect?.refuseFolder?.(host) ?? {};
    return refusal ? { why: `${start} ${refusal} ${hint}`.trim(), stopVariables } : {};
  } catch (error) {
    return { why: `${start} ${messageOf(error)}` };
  }
}

/** Keeps each CLI from starting in a real folder that its adapter refuses. A command may go to any, at any time. */
export async function openStartCheck(
  adapters: readonly Adapter[],
  host: Host,
  onRefusal: (why: string) => void,
): Promise<StartCheck> {
  const secret = nonce();
  const server = createServer(({ url = '' }, response) => {
    const query = new URLSearchParams(url.slice('/?'.length));
    const adapter = adapters.find(({ profile }) => profile.id === query.get(secret));
    const { why } = adapter ? refusalOf(adapter, realHost(query.get('cwd') ?? host.cwd, host.env)) : {};
    if (why) onRefusal(why);
    response.end(why);
  });
  const { origin, close } = await listenOnLoopback(server);
  const stops = new Map(adapters.map((adapter) => [adapter, refusalOf(adapter, host).stopVariables ?? {}]));
  return {
    variables: Object.assign({}, ...stops.values()),
    linesOf(adapter) {
      if (!adapter.redirect?.refuseFolder) return '';
      const url = `${origin}/?${new URLSearchParams({ [secret]: adapter.profile.id })}&cwd=`;
      const ask = [process.execPath, '-e', ASK, url].map(shellQuote).join(' ');
      const version = shellQuote((adapter.version?.args ?? ['--version']).join(' '));
      const lifted = Object.entries(stops.get(adapter) ?? {}).map(
        ([name, value = '']) => `[ "$${name}" != ${shellQuote(value)} ] || unset ${name}\n`,
      );
      return `[ "$*" = ${version} ] || NODE_OPTIONS= ${ask} </dev/null || exit 126\n${lifted.join('')}`;
    },
    close,
  };
}
