import { join } from 'node:path';
import { startScriptedModel } from '../../src/model/scripted-model.ts';
import { startModelServer } from '../../src/model/server.ts';
import { runTurn } from '../../src/public/index.ts';
import { createWorld, defer } from './world.js';

export { callsThen } from '../../src/model/script.ts';

/** Gives the server that `start` makes a list of its `requests`, and closes it after the test. */
async function recording(start) {
  const requests = [];
  const server = await start((request) => requests.push(request));
  defer(server.close);
  return Object.assign(server, { requests });
}

/** A scripted model that nothing is pointed at yet. */
export const serveModel = (script) => recording((onRequest) => startModelServer(script, onRequest));

/** Starts a scripted model, and points the world's own home and environment at it for each adapter's real CLI. */
export async function scriptModel(world, adapters, script = () => ({ text: 'Done.' }), { trusted } = {}) {
  const redirects = adapters.map(({ redirect }) => redirect);
  const place = { home: world.home, cache: join(world.folder, 'cache'), env: world.env, trusted };
  const server = await recording((onRequest) =>
    startScriptedModel({ purpose: 'rehearsal', redirects, ...place, script, onRequest }),
  );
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
