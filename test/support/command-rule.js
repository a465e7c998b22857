import { readRule } from '../../src/adapters/claude-code/rules/examples.ts';

/** A rule for commands, in which a star stands for anything. */
export const commandRule = (pattern, decision = 'allow') => ({
  file: '/project/settings',
  line: 1,
  text: pattern,
  decision,
  ...readRule(`Bash(${pattern})`, decision, { cwd: '/project', top: '/project' }),
});
