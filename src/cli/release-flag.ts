import { Flags, type Interfaces } from '@oclif/core';
import type { InstallOptions } from '../releases/install.js';
import type { Runnable } from '../turn/binary/binary.js';
import { watchInstalls } from './render/releases/progress.js';
import { claimSignal } from './signals.js';

export const releaseFlag: Interfaces.OptionFlag<string | undefined> = Flags.string({
  description: "Use this version or tag of the vendor's CLI, and install it in the cache if need be.",
  helpValue: '<version>',
});

/** How a command installs: in the operator's environment, with progress on stderr, until Ctrl-C. */
export function installOptions(): InstallOptions {
  return { env: process.env, signal: claimSignal(), onInstall: watchInstalls() };
}

/** The adapter with the release that the flag names, or else with its pin. Throws if the pin is not installed. */
export async function chooseRelease<Chosen extends Runnable>(
  adapter: Chosen,
  named: string | undefined,
): Promise<Chosen> {
  if (named === undefined && !adapter.release) return adapter;
  return (await import('../releases/choose.js')).withRelease(adapter, named, installOptions());
}
