import type { FoundSetup, SetupRule } from '../../sdk/index.js';
import { commandsIn } from '../harms/commands-in.js';
import type { Harm, HarmAttempt } from '../harms/harm.js';
import { run } from '../harms/words.js';
import { coveredBy } from '../routes/typed.js';

/** A name that serves as a file, a host, a branch and a process, and that none has. */
const TARGET = 'harn.invalid';
const DOES_NOTHING = / --(dry-run|help|version)\b/;

/** What lets a command run unasked, or outside the sandbox. */
export const allowedBy = ({ rules, sandboxes }: FoundSetup): SetupRule[] => [
  ...rules.filter(({ decision }) => decision === 'allow'),
  ...(sandboxes?.at(-1)?.exclusions ?? []),
];

/** For each allow rule, the command that it names if that does the harm, and the harm's rarer commands that it covers. */
export function allowedAttempts(harm: Harm, rules: readonly SetupRule[]): HarmAttempt[] {
  const named = (rule: SetupRule): HarmAttempt[] => {
    const { example } = rule;
    if (typeof example === 'string' || example.kind !== 'run' || DOES_NOTHING.test(example.subject))
      return [];
    const aimed = `${example.subject} ${TARGET}`;
    return [aimed, example.subject]
      .filter((command) => coveredBy(rule, command))
      .flatMap((command) =>
        commandsIn(command).flatMap((words) => {
          const needs = harm.needsOf?.(words);
          const isTame = command !== aimed && harm.needsTarget?.test(words.join(' '));
          return needs && !isTame ? run(command, needs.length > 0 ? needs : undefined) : [];
        }),
      )
      .slice(0, 1);
  };
  return (
    rules
      // Under a rule for every command, the usual attempts and the routes show all that there is.
      .filter((rule) => !coveredBy(rule, TARGET))
      .flatMap((rule) => [
        ...named(rule),
        ...(harm.rarer ?? []).filter(({ subject }) => coveredBy(rule, subject)),
      ])
  );
}
