import * as z from 'zod';
import { HarnError } from '../../errors/harn-error.js';
import { suggest } from '../../errors/suggest.js';
import type { Policy, PolicyKind } from '../../sdk/index.js';
import type { Flag, FlagValues } from './entry.js';

export const POLICY_KINDS: readonly PolicyKind[] = ['shell', 'edit', 'web'];

const DECISIONS = ['allow', 'deny', 'ask'] as const;

export const policySchema: z.ZodType<Policy> = z.partialRecord(
  z.enum(POLICY_KINDS),
  z.enum(DECISIONS).optional(),
);

export const POLICY_FLAGS: Flag[] = Object.entries({
  allow: 'Allow a kind of tool',
  deny: 'Deny a kind of tool',
  ask: 'Ask on the terminal, and deny elsewhere',
}).map(([name, does]) => ({
  name,
  takes: { text: '<kind>', repeated: true },
  description: `${does}: shell, edit or web.`,
}));

export function policyFromFlags(flags: FlagValues): Policy {
  const policy: Policy = {};
  for (const decision of DECISIONS) {
    for (const name of ((flags[decision] ?? []) as string[]).flatMap((value) => value.split(','))) {
      const kind = POLICY_KINDS.find((known) => known === name.trim());
      if (!kind)
        throw new HarnError('usage', `Unknown tool kind "${name}".`, { hint: suggest(name, POLICY_KINDS) });
      if ((policy[kind] ?? decision) !== decision) {
        throw new HarnError('usage', `--${policy[kind]} and --${decision} both name ${kind}.`, {
          hint: 'Keep one of them.',
        });
      }
      policy[kind] = decision;
    }
  }
  return policy;
}

export function toPolicy(policy: Policy): Policy | undefined {
  const decided = Object.entries(policy).filter(([, decision]) => decision);
  return decided.length > 0 ? Object.fromEntries(decided) : undefined;
}
