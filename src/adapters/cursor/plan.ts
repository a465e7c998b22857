import type { Invocation, Refusal, TurnRequest } from '../../sdk/index.js';

export function plan({ prompt, model, resume, policy = {} }: TurnRequest): Invocation | Refusal {
  const { shell, edit, web, ...scoped } = policy;
  const [rule] = Object.keys(scoped);
  if (rule) {
    return {
      refusal: `Cursor has no flag for the rule "${rule}".`,
      hint: 'Put it in the permissions of .cursor/cli.json.',
    };
  }
  if (web || shell === 'ask' || edit === 'ask') {
    return {
      refusal: 'Cursor has no flag to ask, and none for web.',
      hint: 'Allow or deny shell and edit only.',
    };
  }
  if (shell === 'allow' && edit === 'deny') {
    return {
      refusal: 'Cursor cannot run commands while edits are denied.',
      hint: 'Leave out one of the two.',
    };
  }
  return {
    args: [
      // Without --trust, a new folder gets a refusal, an early exit or a hang.
      ...['-p', '--output-format', 'stream-json', '--trust'],
      ...(model ? ['--model', model] : []),
      ...(resume ? ['--resume', resume] : []),
      ...(shell === 'allow' ? ['--force'] : []),
      ...(edit === 'deny' ? ['--mode', 'ask'] : []),
    ],
    input: prompt,
  };
}
