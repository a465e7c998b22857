import { join } from 'node:path';
import { redirectedEnvironment } from '../../src/model/environment.ts';
import { startModelServer } from '../../src/model/server.ts';
import { runTurn } from '../../src/public/index.ts';
import { createWorld, defer } from './world.js';

export { callsThen } from '../../src/model/script.ts';

const DUMMY_KEY = 'dummy-key-for-tests';

/** Starts a scripted model, and points the world's own home and environment at it for each adapter's real CLI. */
export async function scriptModel(world, adapters, script = () => ({ text: 'Done.' })) {
  const server = await startModelServer(script);
  defer(server.close);
  const target = { url: server.url, key: DUMMY_KEY, home: world.home, cache: join(world.folder, 'cache') };
  for (const { redirect } of adapters)
    Object.assign(world.env, redirectedEnvironment(redirect, target, world.env));
  return server;
}

/** A world with one real CLI and its scripted model. `turn(options)` runs a library turn in it. */
export async function realVendor(adapter, script, worldOptions) {
  const world = createWorld({ vendors: true, ...worldOptions });
  const server = await scriptModel(world, [adapter], script);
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
