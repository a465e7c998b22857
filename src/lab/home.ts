import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { withoutRepositoryVariables } from '../base/git/git.js';
import type { Environment } from '../base/process/launch.js';
import { findProcess } from '../base/process/table.js';
import { endAll, trackTree, withTag } from '../base/process/tree.js';
import { mapTexts } from '../base/text/json-object.js';
import type { Redirect, RedirectTarget } from '../sdk/index.js';
import { cleanVariables, moveHome } from './environment.js';
import { furnishHome } from './furnish-home.js';
import type { Lab } from './lab.js';
import { nonce } from './model/nonce.js';
import type { ModelScript } from './model/script.js';
import { type ModelServer, startModelServer } from './model/server.js';

export interface HomeOptions extends Pick<RedirectTarget, 'purpose' | 'trusted' | 'retries'> {
  /** Each CLI gets a port of its own, which tells whose tool calls a request needs. */
  clis: readonly ({ redirect: Redirect; script: ModelScript } & Pick<
    RedirectTarget,
    'trusted' | 'trustedHooks'
  >)[];
  /** Also carry over the operator's own settings, never their credentials, where the redirect has `userSettings`. */
  user?: boolean;
  /** The variables to start from, given the dummy key. Default: almost none. */
  inherit?(key: string): Environment;
  /** HOME and TMPDIR stay the operator's, so the caller must lead the CLIs to the new home. */
  keepsHome?: boolean;
  /** A folder of the lab to put it in. Default: a new one. */
  folder?: string;
}

/** A new home in a lab, from which CLIs talk to the scripted model alone. Disposing of it ends all that they started. */
export interface LabHome extends AsyncDisposable {
  /** It holds the home and the temporary folder. */
  folder: string;
  home: string;
  /** The address of the scripted server, or of the first. */
  url: string;
  /** The whole environment to start the CLIs in. */
  env: Environment;
  /** The processes that were started in that environment, and still run. */
  survivors(): number[];
}

export async function openHome(lab: Lab, options: HomeOptions): Promise<LabHome> {
  const { clis, user, inherit, keepsHome, folder = lab.folder(), ...settings } = options;
  const [home, temporary, cache] = [join(folder, 'home'), join(folder, 'tmp'), join(lab.path, 'cache')];
  for (const made of [home, temporary, cache]) mkdirSync(made, { recursive: true });
  const tag = randomUUID();
  const survivors = trackTree({ pid: 0, startTime: findProcess(process.pid)?.startTime, tag });
  const servers: ModelServer[] = [];
  const close = async (): Promise<void> => {
    await endAll(survivors);
    await Promise.all(servers.splice(0).map((server) => server.close()));
  };
  try {
    const key = `dummy-${nonce()}`;
    const own = keepsHome
      ? {}
      : { ...moveHome(home, lab.env, Boolean(lab.copy?.gitFolder)), TMPDIR: temporary };
    for (const { redirect, script, ...trust } of clis) {
      const server = await startModelServer(script);
      servers.push(server);
      const target = { ...settings, ...trust, url: server.url, key, home, cache };
      Object.assign(own, furnishHome(inCopy(redirect, lab), target, user ? lab.env : undefined));
    }
    const url = servers[0]?.url ?? '';
    const kept = inherit?.(key) ?? cleanVariables(lab.env, url);
    // An active virtual environment, npm and a hook of git each name the real project in variables.
    const env = {
      ...(lab.copy ? mapTexts(withoutRepositoryVariables(kept), lab.copy.inward) : kept),
      ...own,
    };
    return { folder, home, url, env: withTag(env, tag), survivors, [Symbol.asyncDispose]: close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** The operator's trust in a project, or in a hook, is stored under its path. */
function inCopy(redirect: Redirect, { copy }: Lab): Redirect {
  const { userSettings } = redirect;
  if (!userSettings || !copy) return redirect;
  return {
    ...redirect,
    userSettings(host, target) {
      const readFile = (path: string): string | undefined => {
        const text = host.readFile(path);
        return text && copy.inward(text);
      };
      return userSettings({ ...host, readFile }, target);
    },
  };
}
