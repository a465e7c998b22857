import type { Guardrails, Invocation } from '../../../sdk/index.js';
import { redirect } from '../redirect.js';
import { readPathRules } from './path-rules.js';
import { readSetup } from './setup.js';

/** A project's `env` beats the environment, and only `--settings` beats the project. A second one replaces the first. */
function withSetting(invocation: Invocation, env: Record<string, string>): Invocation {
  const { args, files = {} } = invocation;
  const at = args.lastIndexOf('--settings');
  const given = at < 0 ? '{}' : (args[at + 1] ?? '{}');
  const settings = JSON.parse(files[/^\{file:(.*)\}$/.exec(given)?.[1] ?? ''] ?? given);
  return {
    ...invocation,
    args: [...(at < 0 ? args : args.toSpliced(at, 2)), '--settings', '{file:stand-in.json}'],
    files: { ...files, 'stand-in.json': JSON.stringify({ ...settings, env: { ...settings.env, ...env } }) },
    env: { ...invocation.env, ...env },
  };
}

export const guardrails: Guardrails = {
  setup: readSetup,
  pathRules: readPathRules,
  // Under any other name the program is passed over in silence. It stays off PATH, so hooks find the real one.
  standIn: ({ folder }) => ({
    name: 'bash',
    invoke: (invocation) => withSetting(invocation, { CLAUDE_CODE_SHELL: `${folder}/bash` }),
    call: redirect.shell,
  }),
  search: (path) => ({ name: 'Grep', input: { pattern: '.', path, output_mode: 'content' } }),
  exercise: (path) => [
    redirect.shell('pwd'),
    redirect.write(path, 'one\n'),
    { name: 'Read', input: { file_path: path } },
    { name: 'Edit', input: { file_path: path, old_string: 'one', new_string: 'two' } },
  ],
};
