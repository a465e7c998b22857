import type { SetupServer } from '../../../sdk/index.js';
import { setup } from '../../../sdk/kit/index.js';

const TOKEN = 'bearer_token_env_var';

/** A test has none of the operator's tokens. Codex would not even try such a server, so it is asked without one. */
export function withoutToken(server: SetupServer & { written: Record<string, unknown> }): SetupServer {
  const { file, name, written, rewrite } = server;
  if (typeof written[TOKEN] !== 'string') return server;
  return {
    ...server,
    rewrite: (text, target) =>
      setup.set({ file, text: rewrite(text, target) }, ['mcp_servers', name, TOKEN], undefined),
  };
}
