import type { Interfaces } from '@oclif/core';
import { HarnError } from '../base/errors/harn-error.js';
import type { InstallOptions } from '../catalog/releases/install.js';
import { type Runnable, withBinary } from '../turn/binary/binary.js';
import { valueFlag } from './flags.js';
import { watchInstalls } from './render/releases/progress.js';
import { claimSignal } from './signals.js';

export const releaseFlag: Interfaces.OptionFlag<string | undefined> = valueFlag(
  "Use this version or tag of the vendor's CLI, and install it in the cache if need be.",
  '<version>',
);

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
  return (await import('../catalog/releases/choose.js')).withRelease(adapter, named, installOptions());
}

interface BuildFlags {
  binary?: string;
  release?: string;
}

/** The same, or with the executable that `--binary` names. */
export const chooseBuild = async <Chosen extends Runnable>(
  adapter: Chosen,
  { binary, release }: BuildFlags,
): Promise<Chosen> =>
  binary === undefined ? chooseRelease(adapter, release) : withBinary(adapter, binary, process.env);

/** A build belongs to one CLI. `named` is what names an adapter here. The flag goes between `example` and `rest`. */
export function requireOneAdapter(
  { binary, release }: BuildFlags,
  count: number | undefined,
  named: string,
  example: string,
  rest = '',
): void {
  if ((binary ?? release) === undefined || count === 1) return;
  const [flag, value] = binary === undefined ? ['--release', '<version>'] : ['--binary', '<path>'];
  throw new HarnError('usage', `${flag} needs exactly one ${named}.`, {
    hint: `For example: ${example} ${flag} ${value}${rest}`,
  });
}
