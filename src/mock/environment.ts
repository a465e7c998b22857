import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import type { Environment } from '../process/launch.js';
import { writeLauncher } from '../releases/launcher.js';
import type { Adapter } from '../sdk/index.js';
import { shellQuote } from '../text/shell-word.js';
import type { Runnable } from '../turn/binary/binary.js';
import { findProgram } from '../turn/binary/find-program.js';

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
 * A PATH on which each chosen executable comes first, under the CLI's usual name. An installed CLI that is not
 * redirected is replaced by a refusal, since it would reach its real model.
 */
export function pathFor(
  folder: string,
  redirected: readonly Runnable[],
  others: readonly Runnable[],
  env: Environment,
): string {
  mkdirSync(folder, { recursive: true });
  for (const adapter of others.filter(({ profile }) => findProgram(profile.binary, env))) {
    const message = `harn mock: ${adapter.profile.id} is not pointed at the scripted model, so it was not started.`;
    const script = `#!/bin/sh\necho ${shellQuote(message)} >&2\nexit 126\n`;
    writeFileSync(join(folder, basename(adapter.profile.binary)), script, { mode: 0o755 });
  }
  for (const adapter of redirected) {
    const chosen = adapter.binary && findProgram(adapter.binary, env);
    if (chosen) writeLauncher(adapter, folder, shellQuote(chosen));
  }
  return [folder, env.PATH].filter(Boolean).join(delimiter);
}
