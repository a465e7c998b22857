import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { passNamedBuilds } from '../../base/config/named-builds.js';
import type { Environment } from '../../base/process/launch.js';
import { shellQuote } from '../../base/text/shell-word.js';
import type { Adapter } from '../../sdk/index.js';
import type { Runnable } from '../../turn/binary/binary.js';
import { findProgram } from '../../turn/binary/find-program.js';
import { writeLauncher } from '../../turn/binary/launcher.js';
import { HOME_VARIABLE, movingLines, movingVariables, onlyWith } from './home.js';
import type { StartCheck } from './start-check.js';

/** The operator's variables, less all that could pay a vendor or lead a CLI elsewhere. */
export function withoutVendorVariables(
  operator: Environment,
  adapters: readonly Adapter[],
  key: string,
): Environment {
  const isWithheld = (name: string): boolean =>
    adapters.some(
      ({ profile, redirect }) =>
        redirect?.withheldVariables?.test(name) ||
        (profile.billingVariables?.includes(name) && !redirect?.sharedVariables?.includes(name)),
    );
  const kept = Object.entries(operator).flatMap(([name, value]) => {
    if (!isWithheld(name)) return [[name, value]];
    // A script may well check that its key is set.
    return name.endsWith('_API_KEY') ? [[name, key]] : [];
  });
  const direct = [operator.no_proxy ?? operator.NO_PROXY, '127.0.0.1'].filter(Boolean).join(',');
  return { ...Object.fromEntries(kept), NO_PROXY: direct, no_proxy: direct };
}

/**
 * The variables that put each chosen executable first on the PATH, under the CLI's usual name. An installed CLI that
 * is not redirected is replaced by a refusal, since it would reach its real model. With `home`, the vendors' own files
 * are moved there.
 */
export function launchVariables(
  folder: string,
  redirected: readonly Runnable[],
  others: readonly Runnable[],
  env: Environment,
  home?: string,
  check?: StartCheck,
): Environment {
  mkdirSync(folder, { recursive: true });
  const variables = { PATH: [folder, env.PATH].filter(Boolean).join(delimiter), [HOME_VARIABLE]: home };
  const builds = [...others, ...redirected].map((adapter) => {
    const { profile, redirect, binary, fallbackBinary } = adapter;
    const { own, shared = {} } = home && redirect ? movingVariables(redirect, home) : {};
    Object.assign(variables, own);
    // A nested harn would pass a launcher by, for a pin or a `binary` of its config.
    const launched = { profile, binary: join(folder, basename(profile.binary)), isNamed: true };
    if (others.includes(adapter)) {
      const names = [binary, profile.binary, fallbackBinary?.name];
      if (!adapter.release && !names.some((name) => name && findProgram(name, env))) return { profile };
      const message = `harn mock: ${profile.id} is not pointed at the scripted model, so it was not started.`;
      writeFileSync(launched.binary, `#!/bin/sh\necho ${shellQuote(message)} >&2\nexit 126\n`, {
        mode: 0o755,
      });
      return launched;
    }
    const program = findProgram(binary ?? profile.binary, env);
    const moves = home && Object.keys(shared).length > 0;
    const asks = check?.linesOf(adapter) ?? '';
    if (!program || !(binary || moves || asks)) return adapter;
    const lines = asks + (moves ? movingLines(shared, `${folder}-${profile.id}`, env) : '');
    writeLauncher(adapter, folder, shellQuote(program), home && onlyWith(home, lines));
    return moves ? launched : adapter;
  });
  return { ...variables, ...check?.variables, ...passNamedBuilds(builds, env) };
}
