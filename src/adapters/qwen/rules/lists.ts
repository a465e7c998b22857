import type { PolicyDecision, RuleWithExamples, SetupFile, SetupRule } from '../../../sdk/index.js';
import { intent, setup } from '../../../sdk/kit/index.js';
import { pathOf, textsAt } from '../guardrails/keys.js';
import { overruled } from '../guardrails/mode.js';
import { readRule } from './read.js';
import type { Place } from './scopes.js';

/** Qwen Code adds the older lists of `tools` to those of `permissions`. */
const LISTS: [key: string, decision: PolicyDecision][] = [
  ['permissions.deny', 'deny'],
  ['tools.exclude', 'deny'],
  ['permissions.ask', 'ask'],
  ['permissions.allow', 'allow'],
  ['tools.allowed', 'allow'],
];

export function readRules(source: SetupFile, place: Place): SetupRule[] {
  const { file } = source;
  const rules = LISTS.flatMap(([key, decision]) =>
    textsAt(source, key).map(({ text, line }): RuleWithExamples => {
      const { mistake, ...reading } = readRule(text, decision, place);
      const { reason, instead } = mistake ?? {};
      const replaced = (what: string, others: readonly string[]) =>
        setup.change(file, what, (current) => setup.replace(current, pathOf(source, key), text, others));
      const mend =
        instead && replaced(`write the ${decision} rule ${text} as ${instead.join(', ')}`, instead);
      return {
        file,
        line,
        text,
        decision,
        ...reading,
        defect: reason ? { reason, instead: instead?.join(', '), mend } : undefined,
        undo: decision === 'allow' ? replaced(`remove the allow rule ${text}`, []) : undefined,
      };
    }),
  );
  return intent.choose(rules).map((rule) => overruled(rule, source));
}
