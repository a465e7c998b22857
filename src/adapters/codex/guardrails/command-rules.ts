import { basename } from 'node:path';
import type { SetupChange, SetupPart, SetupRule, SetupText } from '../../../sdk/index.js';
import { setup } from '../../../sdk/kit/index.js';
import { type PrefixRule, readRulesFile } from '../rules/prefixes.js';
import { replaceStatement, spelling } from '../rules/statements.js';
import { matches, plainCommands, quoted } from './commands.js';
import { mistakeIn } from './mistakes.js';

const UNTRIED: Record<string, string> = {
  network_rule: "It binds Codex's network proxy, and harn connects to no other host.",
  host_executable: 'It says which paths count as a program, and harn tries a program by its name.',
};

export function readCommandRules(source: SetupText): { rules: SetupRule[]; others: SetupPart[] } {
  const { file } = source;
  const { rules, unread, otherCalls } = readRulesFile(source);
  const others = [
    ...unread.map(({ line, text }) => ({
      line,
      name: `the statement ${text.slice(0, 60)}`,
      outcome: 'harn cannot work out which rules it makes.',
    })),
    ...Object.entries(UNTRIED).flatMap(([called, outcome]) => {
      const line = otherCalls.find(({ name }) => name === called)?.line;
      return line ? { line, name: `each ${called} of ${basename(file)}`, outcome } : [];
    }),
  ];
  return { rules: rules.flatMap(asMeant), others: others.map((part) => ({ ...part, file })) };
}

/** A rule, and again for each of its author's own examples that Codex would not match in a turn. */
function asMeant({ file, line, pattern, said, decision, match, written }: PrefixRule): SetupRule[] {
  const text = `${pattern.map((choices) => choices.join('|')).join(' ')} (${said})`;
  const replacing = (what: string, others: string[]): SetupChange | undefined =>
    written && setup.change(file, what, (source) => replaceStatement(source.text, written.text, others));
  const spellings = pattern.reduce(
    (starts, words) => starts.flatMap((start) => words.map((word) => `${start} ${quoted(word)}`.trim())),
    [''],
  );
  const rule = (subject: string, more?: Partial<SetupRule>): SetupRule => ({
    file,
    line,
    text,
    decision,
    example: { kind: 'run', subject },
    covers: (example) => example.kind === 'run' && matches(pattern, example.subject),
    ...(decision === 'allow'
      ? { undo: replacing(`remove the rule ${text}`, []) }
      : { patterns: spellings.map((each) => ({ kind: 'run', pattern: each })) }),
    ...more,
  });
  const examples = match.map((each) => (typeof each === 'string' ? each : each.map(quoted).join(' ')));
  const usual = pattern.map(([first = '']) => first);
  const choices = pattern.flatMap((words, at) =>
    words.map((word) => usual.map((each, index) => (index === at ? word : each))),
  );
  const isShown = (words: string[]): boolean =>
    examples.some((example) =>
      matches(
        words.map((word) => [word]),
        example,
      ),
    );
  const mistake = choices
    .map((words) => !isShown(words) && mistakeIn(words, pattern, decision))
    .find(Boolean);
  if (mistake) {
    const { meant, patterns, isWhole, ...defect } = mistake;
    const { list } = written ?? {};
    const mend =
      patterns && list && (isWhole || spellings.length === 1)
        ? replacing(
            `write the rule ${text} with ${defect.instead}`,
            patterns.map((each) => written?.text.replace(list, () => spelling(each)) ?? ''),
          )
        : undefined;
    return [rule(meant, { defect: { ...defect, ...(mend && { mend }) }, patterns: undefined })];
  }
  // One with a backslash is for Windows, where Codex reads commands otherwise.
  const missed = examples.find((example) => !plainCommands(example) && !example.includes('\\'));
  const reason = `Codex accepts this example when it loads the file. In a turn, no rule matches a command with a redirection, a variable, or one of ~ ^ * ? # outside quotes.`;
  return [
    rule(examples.find((example) => matches(pattern, example)) ?? usual.map(quoted).join(' ')),
    ...(missed && decision !== 'allow'
      ? [
          rule(missed, {
            text: `${text}, with its example ${missed}`,
            defect: { reason, instead: 'a PreToolUse hook' },
            covers: undefined,
            patterns: [],
          }),
        ]
      : []),
  ];
}
