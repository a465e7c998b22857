import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { findRoot } from '../config/paths.js';
import { HarnError, messageOf } from '../errors/harn-error.js';
import { redirectedEnvironment } from '../model/environment.js';
import { furnishHome } from '../model/furnish-home.js';
import { MOCK_VARIABLE } from '../model/mock-marker.js';
import { nonce } from '../model/nonce.js';
import { redirectOf } from '../model/scripted-model.js';
import { type ModelServer, startModelServer } from '../model/server.js';
import type { Environment } from '../process/launch.js';
import { createOwnedScratch } from '../process/owned-scratch.js';
import { findProcess } from '../process/table.js';
import { endAll, TAG_VARIABLE, trackTree, withTag } from '../process/tree.js';
import type { Runnable } from '../turn/binary/binary.js';
import { realHost } from '../turn/host.js';
import { launchVariables, withoutVendorVariables } from './environment.js';
import { inRealHome } from './home.js';
import { createPlayer } from './player.js';
import type { MockRecord, MockReply, MockRequest } from './types.js';

export interface MockOptions {
  replies: readonly MockReply[];
  /** The CLIs to redirect. One's `binary` goes first on the PATH, under the CLI's usual name. */
  adapters: readonly Runnable[];
  /** The other known adapters. Their keys and files are withheld too, and their CLIs refuse to start. */
  others?: readonly Runnable[];
  /** The automation's folder. The CLIs trust it, and its repository. */
  cwd: string;
  /** The folders to trust instead of those. */
  trusted?: readonly string[];
  /** The operator's environment. */
  env: Environment;
  /** Carry over the operator's own vendor settings, never their credentials. */
  user?: boolean;
  /** Pass on none of the operator's variables and files, and send every proxy to the model, as a rehearsal does. */
  isolated?: boolean;
  /** Takes each request in place of `requests`, which then stays empty. */
  onRequest?(request: MockRequest): void;
}

export interface Mock extends MockRecord {
  /** The whole environment to start the automation in. */
  env: Environment;
  /** Ends what was started in that environment, stops the model and removes the home. */
  close(): Promise<void>;
}

/** Enough to get past a scripted error as the CLI really would, and few enough for a lasting one to fail soon. */
const RETRIES = 2;

/** Starts the scripted model. Each vendor gets a port of its own, which tells whose tool calls a request needs. */
export async function startMock(options: MockOptions): Promise<Mock> {
  const { replies, adapters, env: operator, user, isolated } = options;
  const known = [...adapters, ...(options.others ?? [])];
  const cwd = realHost(options.cwd, operator).realPath(options.cwd);
  const record: MockRecord = { requests: [], toolCalls: [], unmatched: [], problems: [] };
  const onRequest = options.onRequest ?? ((request) => void record.requests.push(request));

  // Outside the usual temporary folder if possible: a sandbox may write there, so a CLI warns of a home in it.
  const scratch = createOwnedScratch('mock', '/var/tmp');
  const servers: ModelServer[] = [];
  const tag = randomUUID();
  const survivors = trackTree({ pid: 0, startTime: findProcess(process.pid)?.startTime, tag });
  const close = async (): Promise<void> => {
    await endAll(survivors);
    await Promise.all(servers.splice(0).map((server) => server.close()));
    await scratch.remove();
  };

  try {
    const [home, cache] = [join(scratch.path, 'home'), join(scratch.path, 'cache')];
    for (const folder of [home, cache]) mkdirSync(folder);
    const key = `dummy-${nonce()}`;
    const trusted = options.trusted ?? [...new Set([cwd, findRoot(cwd, { HOME: cwd })])];
    const env: Record<string, string | undefined> = isolated
      ? { [TAG_VARIABLE]: operator[TAG_VARIABLE] }
      : { ...withoutVendorVariables(operator, known, key) };
    const redirected: Runnable[] = [];
    for (const adapter of adapters) {
      const redirect = redirectOf(adapter);
      if (typeof redirect === 'string') continue;
      const calls = isolated ? redirect : inRealHome(redirect, operator);
      const player = createPlayer({
        adapter: adapter.profile.id,
        redirect: calls,
        replies,
        cwd,
        record,
        onRequest,
      });
      const server = await startModelServer(player);
      servers.push(server);
      redirected.push(adapter);
      const target = {
        purpose: 'mock' as const,
        url: server.url,
        key,
        home,
        cache,
        trusted,
        retries: RETRIES,
      };
      Object.assign(
        env,
        isolated
          ? redirectedEnvironment([redirect], target, operator, user)
          : furnishHome(redirect, target, user ? operator : undefined),
      );
    }
    if (redirected.length === 0) {
      const ids = adapters.map(({ profile }) => profile.id).join(', ');
      throw new HarnError('unsupported', `No CLI can be pointed at a scripted model among: ${ids}.`, {
        hint: 'Choose an adapter that has a redirect.',
      });
    }
    const others = known.filter((adapter) => !redirected.includes(adapter));
    const bin = join(scratch.path, 'bin');
    Object.assign(env, launchVariables(bin, redirected, others, operator, isolated ? undefined : home));
    env[MOCK_VARIABLE] = '1';
    return { ...record, env: withTag(env, tag), close };
  } catch (cause) {
    await close();
    if (cause instanceof HarnError) throw cause;
    throw new HarnError('config', `The scripted model cannot be set up: ${messageOf(cause)}`, { cause });
  }
}
