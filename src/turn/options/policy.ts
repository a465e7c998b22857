import * as z from 'zod';
import { HarnError } from '../../base/errors/harn-error.js';
import { suggest } from '../../base/errors/suggest.js';
import type { Policy, PolicyDecision, PolicyKind } from '../../sdk/index.js';
import { patternWords } from '../../sdk/kit/rules/patterns.js';
import { DECISIONS, splitRule } from '../../sdk/kit/rules/rules.js';
import type { Flag, FlagValues } from './entry.js';

/** What every adapter that takes a policy understands. Any other rule needs the feature `scopedRules`. */
const POLICY_KINDS: readonly PolicyKind[] = ['shell', 'edit', 'web'];

const RULE_KINDS = [...POLICY_KINDS, 'read', 'mcp', 'all'];

export const policySchema: z.ZodType<Policy> = z.record(z.string(), z.enum(DECISIONS).optional());

export const POLICY_FLAGS: Flag[] = Object.entries({
  allow: `Allow a kind of tool (${RULE_KINDS.join(', ')}) or part of one, such as "shell:git diff*".`,
  deny: 'Deny what a rule covers, such as "read:.env". It beats --ask and --allow.',
  ask: 'Ask about what a rule covers on the terminal, and deny it elsewhere. It beats --allow.',
}).map(([name, description]) => ({ name, takes: { text: '<rule>', repeated: true }, description }));

export function policyFromFlags(flags: FlagValues): Policy {
  const policy = new Map<string, PolicyDecision>();
  for (const decision of DECISIONS.toReversed()) {
    for (const rule of ((flags[decision] ?? []) as string[]).flatMap(splitList)) {
      checkRule(rule, `--${decision} "${rule}"`);
      if ((policy.get(rule) ?? decision) !== decision) {
        throw new HarnError('usage', `--${policy.get(rule)} and --${decision} both name ${rule}.`, {
          hint: 'Keep one of them.',
        });
      }
      policy.set(rule, decision);
    }
  }
  return Object.fromEntries(policy);
}

/** Commas part whole kinds only, since a pattern may hold one. */
function splitList(value: string): string[] {
  const [kinds, pattern] = splitRule(value);
  const rules = kinds.split(',').map((kind) => kind.trim());
  return pattern === undefined ? rules : [...rules.slice(0, -1), `${rules.at(-1)}:${pattern.trim()}`];
}

/** Checks each rule, and has `all` reach the kinds that adapters read by name. */
export function toPolicy(given: Policy): Policy | undefined {
  const decided = Object.entries(given).filter(([, decision]) => decision);
  for (const rule of Object.keys(given)) checkRule(rule, `policy "${rule}"`);
  const policy: Policy = Object.fromEntries(decided);
  for (const kind of policy.all ? POLICY_KINDS : [])
    policy[kind] = DECISIONS.find((decision) => decision === policy.all || decision === policy[kind]);
  return decided.length > 0 ? policy : undefined;
}

export const isScoped = (policy: Policy): boolean =>
  Object.keys(policy).some((rule) => !POLICY_KINDS.includes(rule as PolicyKind));

/** Rules that a stronger one leaves without effect, which their author can hardly have meant. */
export function overruledWarnings(policy: Policy = {}): string[] {
  const byText: Record<string, PolicyDecision | undefined> = policy;
  const rank = (rule: string): number => DECISIONS.indexOf(byText[rule] ?? 'allow');
  return Object.keys(policy).flatMap((rule) => {
    const stronger = ['all', splitRule(rule)[0]].find((other) => rank(other) < rank(rule));
    return stronger
      ? `The ${byText[rule]} rule "${rule}" has no effect: the ${byText[stronger]} rule "${stronger}" beats it.`
      : [];
  });
}

function checkRule(rule: string, place: string): void {
  const refuse = (fault: string, hint: string): never => {
    throw new HarnError('usage', `${place}: ${fault}.`, { hint });
  };
  const [kind, pattern] = splitRule(rule);
  if (!RULE_KINDS.includes(kind)) {
    const hint = /^\w+\(/.test(rule)
      ? 'Write kind:pattern, as in shell:git diff*'
      : suggest(kind, RULE_KINDS);
    refuse(`unknown tool kind "${kind}"`, hint);
  }
  if (pattern === undefined) return;
  if (kind === 'web' || kind === 'all') refuse(`${kind} takes no pattern`, `Write ${kind} alone.`);
  if (!/^\S(.*\S)?$/.test(pattern) || /\p{Cc}/u.test(pattern))
    refuse(
      'the pattern is empty, or holds a stray space or control character',
      `For all, write ${kind} alone.`,
    );
  if (new RegExp(`,\\s*(${RULE_KINDS.join('|')})(:|,|$)`).test(pattern))
    refuse('this looks like several rules', 'Give each rule by itself.');
  if (kind === 'shell' && !patternWords(pattern))
    refuse('the pattern is not one simple command', 'Give a rule for each command, with no redirection.');
  if (kind === 'mcp' && !/^[\w*-]+(\/[\w.*-]+)?$/.test(pattern))
    refuse('this names no server or tool', 'Write mcp:server or mcp:server/tool.');
  if (kind !== 'shell' && pattern.startsWith('!'))
    refuse('a pattern cannot be negated', 'Allow the wider pattern, and deny the narrower one.');
}
