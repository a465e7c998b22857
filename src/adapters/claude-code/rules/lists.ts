// The rules of a project taken together: which example each gets, and what a negation takes away.
import type { PolicyDecision, SetupFile, SetupRule } from '../../../sdk/index.js';
import { intent, setup } from '../../../sdk/kit/index.js';
import { type RuleReading, readRule } from './examples.js';
import { patternOf } from './patterns.js';
import type { Place } from './reading.js';

type Read = Omit<SetupRule, 'example'> & RuleReading;

/** In these modes the CLI does not do what a rule of that decision says, by design. */
const OVERRULED: Record<string, PolicyDecision> = { dontAsk: 'ask', plan: 'allow' };

const negated = (text: string): string | undefined =>
  /^(Read|Edit)\(!./.test(text) ? text.replace('!', '') : undefined;

export function readRules(files: readonly SetupFile[], place: Place, mode = ''): SetupRule[] {
  const rules = files.flatMap((file) =>
    withNegations(
      setup
        .rules(file, () => ({ example: '' }))
        .map(({ example: _, ...rule }) =>
          withFix({ ...rule, ...readRule(negated(rule.text) ?? rule.text, rule.decision, place) }, place),
        ),
    ),
  );
  return intent
    .choose(rules)
    .map((rule) =>
      OVERRULED[mode] === rule.decision && !rule.defect
        ? { ...rule, example: `The defaultMode ${mode} decides in its place.` }
        : rule,
    );
}

/** What `harn fix` needs of a rule: the mend of a dead one, and what a denial is about. */
function withFix({ spelt, ...rule }: Read, { host }: Place): Read {
  const { file, decision, text, defect } = rule;
  if (negated(text)) return rule;
  const mend =
    spelt &&
    setup.change(file, `write the ${decision} rule ${text} as ${spelt.join(', ')}`, (source) =>
      setup.replace(source, ['permissions', decision], text, spelt),
    );
  // What a person denies for themselves must not go into a file of the team's.
  const carried = file.endsWith('.local.json') ? [] : (spelt ?? [text]);
  return {
    ...rule,
    ...(defect && mend && { defect: { ...defect, mend } }),
    ...(decision === 'deny' && { patterns: carried.flatMap((each) => patternOf(each, host)) }),
  };
}

/** `Read(!.env.example)` takes a path out of the rules of its own list, so its author wants that path to be open. */
function withNegations(rules: Read[]): Read[] {
  const negations = rules.filter(({ text }) => negated(text));
  const inList = (one: Read, other: Read): boolean =>
    one.decision === other.decision && one.text.slice(0, 5) === other.text.slice(0, 5);
  return rules.map((rule): Read => {
    const { examples, covers } = rule;
    if (!negated(rule.text)) {
      const own = negations.filter((other) => inList(rule, other));
      if (own.length === 0) return rule;
      return {
        ...rule,
        ...(own.some(
          ({ examples }) => typeof examples !== 'string' && examples.some((each) => covers?.(each)),
        ) && { patterns: [] }),
        covers: (example) => Boolean(covers?.(example)) && !own.some((other) => other.covers?.(example)),
      };
    }
    const positives = rules.filter((other) => inList(rule, other) && !negated(other.text));
    const inert = { ...rule, covers: undefined };
    if (positives.length === 0 || typeof examples === 'string') {
      const reason =
        'A negation only takes paths out of the rules before it, and its list has none. It does not mean "all but".';
      return { ...inert, examples: 'It matches nothing.', defect: { reason } };
    }
    if (rule.decision === 'allow' || rule.text.startsWith('Edit') || /^Read\(!(~|\/\/)/.test(rule.text))
      return {
        ...inert,
        defect: undefined,
        examples: 'It only takes paths out of other rules, which leaves them to the mode.',
      };
    const reason =
      'A negation must follow the rule that it narrows, start without ./, and name nothing in a folder that is closed as a whole.';
    return { ...inert, decision: 'allow', defect: { reason } };
  });
}
