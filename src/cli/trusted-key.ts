import type { Interfaces } from '@oclif/core';
import { HarnError } from '../base/errors/harn-error.js';
import type { PublicKey } from '../base/store/key.js';
import { valueFlag } from './flags.js';

export const keyFlag: Interfaces.OptionFlag<string | undefined> = valueFlag(
  'Trust this key instead of the one on this machine: the line that "harn key" prints, or a file that holds it.',
  '<public-key>',
);

/** The key that `--key` gives, or else this machine's, if it has one. */
export async function trustedKey(flag: string | undefined): Promise<PublicKey | undefined> {
  const [{ parsePublicKey, readKey }, { readNamedBytes, readText }] = await Promise.all([
    import('../base/store/key.js'),
    import('../base/text/read-text.js'),
  ]);
  if (flag === undefined) return readKey(process.env);
  const key = parsePublicKey(flag) ?? parsePublicKey((await readText(flag, 'usage', readNamedBytes)) ?? '');
  if (key) return key;
  throw new HarnError('usage', '--key is neither a public key nor a file that holds one.', {
    hint: 'Run "harn key" on the machine that sealed it. Its line starts with ed25519:',
  });
}
