import { join } from 'node:path';
import { cleanVariables } from '../../src/lab/environment.ts';
import { furnishHome } from '../../src/lab/furnish-home.ts';
import { nonce } from '../../src/lab/model/nonce.ts';
import { startModelServer } from '../../src/lab/model/server.ts';
import { runTurn } from '../../src/public/index.ts';
import { createWorld, defer } from './world.js';

export { callsThen } from '../../src/lab/model/script.ts';

/** A scripted model that nothing is pointed at yet. It lists its `requests`, and its `script` can be replaced. */
export async function serveModel(script) {
  const model = { script, requests: [] };
  const server = await startModelServer((request) => {
    model.requests.push(request);
    return model.script(request);
  });
  defer(server.close);
  return Object.assign(model, server);
}

/** Starts a scripted model, and points the world's own home and environment at it for each adapter's real CLI. */
export async function scriptModel(world, adapters, script = () => ({ text: 'Done.' }), { trusted } = {}) {
  const server = await serveModel(script);
  const target = {
    purpose: 'rehearsal',
    url: server.url,
    key: `dummy-${nonce()}`,
    home: world.home,
    cache: join(world.folder, 'cache'),
    trusted,
  };
  const own = adapters.map(({ redirect }) => furnishHome(redirect, target));
  server.env = Object.assign(cleanVariables(world.env, server.url), { HOME: world.home }, ...own);
  Object.assign(world.env, server.env);
  return server;
}

/** A world with one real CLI and its scripted model. `turn(options)` runs a library turn in it. `trusted` trusts its project. */
export async function realVendor(adapter, script, { trusted, ...worldOptions } = {}) {
  const world = createWorld({ vendors: true, ...worldOptions });
  const server = await scriptModel(world, [adapter], script, { trusted: trusted ? [world.cwd] : [] });
  const options = (more) => ({
    prompt: 'Go.',
    cwd: world.cwd,
    env: world.env,
    subscriptionOnly: false,
    ...more,
  });
  return { world, server, options, turn: (more) => runTurn(adapter, options(more)) };
}

/** The error that a promise rejects with. */
export const rejection = (promise) =>
  promise.then(
    (value) => Promise.reject(new Error(`Expected a rejection, and got ${JSON.stringify(value)}`)),
    (error) => error,
  );
