import { Flags, type Interfaces } from '@oclif/core';
import { findRoot } from '../config/paths.js';
import { HarnError } from '../errors/harn-error.js';
import type { GateOptions } from '../gate/gate.js';
import type { PublicKey } from '../store/key.js';
import { repeatedFlag, timeoutFlag } from './flags.js';
import { isInteractive } from './lines.js';
import { claimSignal } from './signals.js';

export const checkTimeoutFlag: Interfaces.OptionFlag<number | undefined> = timeoutFlag(
  'End a check after this long. Default: 30 minutes.',
);

export const baseFlag: Interfaces.OptionFlag<string | undefined> = Flags.string({
  description: 'Read the Commands table from this commit. Default: the merge base with the default branch.',
  helpValue: '<rev>',
});

export const slotFlag: Interfaces.OptionFlag<string[] | undefined> = repeatedFlag(
  'Also require this row of the table.',
  '<name>',
);

export const keyFlag: Interfaces.OptionFlag<string | undefined> = Flags.string({
  description:
    'Trust this key instead of the one on this machine: the line that "harn key" prints, or a file that holds it.',
  helpValue: '<public-key>',
});

/** Gives a run of the gate this process's folder, environment and signals, and shows which check is running. */
export async function withProgress<Report>(work: (options: GateOptions) => Promise<Report>): Promise<Report> {
  const [cwd, env, signal] = [process.cwd(), process.env, claimSignal()];
  const options = { cwd, env, signal, root: findRoot(cwd, env) };
  if (!isInteractive(process.stderr)) return work(options);
  const { onCheck, stop } = (await import('./render/gate-progress.js')).showGateProgress();
  return work({ ...options, onCheck }).finally(stop);
}

/** The key that `--key` gives, or else this machine's, if it has one. */
export async function trustedKey(flag: string | undefined): Promise<PublicKey | undefined> {
  const [{ parsePublicKey, readKey }, { readText }] = await Promise.all([
    import('../store/key.js'),
    import('../text/read-text.js'),
  ]);
  if (flag === undefined) return readKey(process.env);
  const key = parsePublicKey(flag) ?? parsePublicKey((await readText(flag, 'usage')) ?? '');
  if (key) return key;
  throw new HarnError('usage', '--key is neither a public key nor a file that holds one.', {
    hint: 'Run "harn key" on the machine that made the trace. Its line starts with ed25519:',
  });
}
