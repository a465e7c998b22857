import type { Intent, PolicyDecision, RuleExample, RuleWithExamples } from '../../index.js';

const STRICTNESS: Record<PolicyDecision, number> = { allow: 0, ask: 1, deny: 2 };

export const choose: Intent['choose'] = (rules) =>
  rules
    .map((rule) => excused(rule, rules))
    .map(({ examples, ...rule }) => ({ ...rule, example: exampleOf({ examples, ...rule }, rules) }));

/** A dead rule loses nothing where sound ones decide all that it was meant for, as `Edit(a)` does for `Write(a)`. */
function excused(rule: RuleWithExamples, rules: readonly RuleWithExamples[]): RuleWithExamples {
  const { examples, decision, defect } = rule;
  if (!defect || typeof examples === 'string') return rule;
  const sound = rules.filter((other) => !other.defect && STRICTNESS[other.decision] >= STRICTNESS[decision]);
  const isLost = examples.some((example) => !sound.some(({ covers }) => covers?.(example)));
  return isLost ? rule : { ...rule, defect: undefined };
}

/** An example that this rule alone decides, if it has one. That of a dead rule shows what no other rule makes up for. */
function exampleOf(
  { examples, decision, defect, covers }: RuleWithExamples,
  rules: readonly RuleWithExamples[],
): RuleExample | string {
  if (typeof examples === 'string') return examples;
  const rivals = rules.filter(
    (other) => STRICTNESS[other.decision] >= STRICTNESS[decision] + (defect ? 0 : 1),
  );
  const free = examples.filter((example) => !rivals.some((other) => other.covers?.(example)));
  return free.find((example) => covers?.(example)) ?? free[0] ?? examples[0] ?? 'It matches nothing.';
}
