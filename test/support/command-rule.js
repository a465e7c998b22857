import { readRule } from '../../src/adapters/claude-code/rules/examples.ts';

const PLACE = { cwd: '/project', top: '/project', host: { cwd: '/project', readFile: () => undefined } };

/** A rule for commands, in which a star stands for anything. */
export function commandRule(pattern, decision = 'allow') {
  const { examples, ...reading } = readRule(`Bash(${pattern})`, decision, PLACE);
  const example = typeof examples === 'string' ? examples : examples[0];
  return { file: '/project/settings', line: 1, text: pattern, decision, example, ...reading };
}
