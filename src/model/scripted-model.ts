import type { Environment } from '../process/launch.js';
import type { Adapter, Redirect, RedirectTarget } from '../sdk/index.js';
import { redirectedEnvironment } from './environment.js';
import { nonce } from './nonce.js';
import type { ModelRequest, ModelScript } from './script.js';
import { type ModelServer, startModelServer } from './server.js';
import { WIRES } from './wire/index.js';

export interface ScriptedModelOptions extends Pick<RedirectTarget, 'purpose' | 'home' | 'cache' | 'trusted'> {
  /** One for each CLI that is to talk to the model. */
  redirects: readonly Redirect[];
  /** The operator's environment, of which little is passed on. */
  env: Environment;
  /** Also carry over the operator's own settings, never their credentials, where the redirect has `userSettings`. */
  user?: boolean;
  script: ModelScript;
  onRequest?(request: ModelRequest): void;
}

export interface ScriptedModel extends ModelServer {
  /** The whole environment to start the CLIs in. */
  env: Environment;
}

/** Starts a scripted model, and points each CLI at it, with a dummy key, from the given home. */
export async function startScriptedModel(options: ScriptedModelOptions): Promise<ScriptedModel> {
  const { purpose, redirects, home, cache, trusted, env, script, onRequest } = options;
  const server = await startModelServer(script, onRequest);
  try {
    const target = { purpose, url: server.url, key: `dummy-${nonce()}`, home, cache, trusted };
    return Object.assign(server, { env: redirectedEnvironment(redirects, target, env, options.user) });
  } catch (error) {
    await server.close();
    throw error;
  }
}

/** The adapter's redirect, or why it has none that this harn can use. */
export function redirectOf({ redirect }: Adapter): Redirect | string {
  if (!redirect) return 'Its CLI cannot be pointed at a scripted model.';
  return Object.hasOwn(WIRES, redirect.protocol)
    ? redirect
    : `This harn does not speak ${redirect.protocol}.`;
}
