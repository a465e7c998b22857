import { resolve } from 'node:path';
import type { Guardrails, Host, Invocation, ToolCall } from '../../../sdk/index.js';
import { json } from '../../../sdk/kit/index.js';
import { doctorWarnings, warnings } from '../notices/warnings.js';
import { redirect } from '../redirect.js';
import { readPathRules } from '../rules/syntax.js';
import { parseStrictly } from '../settings.js';
import { POLICY_TOOLS } from '../tools.js';
import { fixes } from './fixes.js';
import { readSetup } from './setup.js';

/** The text of the last `--settings`, which harn or a vendor argument gives in full or as a path. */
function givenSettings({ args, files = {} }: Invocation, host: Host): string | undefined {
  const words = args.flatMap((arg) => /^(--settings)=(.*)$/s.exec(arg)?.slice(1) ?? arg);
  const given = words.includes('--settings') ? (words[words.lastIndexOf('--settings') + 1] ?? '') : '{}';
  const own = files[/^\{file:(.*)\}$/.exec(given)?.[1] ?? ''];
  return own ?? (given.trim().startsWith('{') ? given : host.readFile(resolve(host.cwd, given)));
}

/** A project's `env` beats the environment, and only `--settings` beats the project. A second one replaces the first. */
function withSetting(invocation: Invocation, env: Record<string, string>, host: Host): Invocation {
  const withVariable = { ...invocation, env: { ...invocation.env, ...env } };
  const text = givenSettings(invocation, host);
  const settings = text === undefined ? undefined : parseStrictly(text);
  // Settings that cannot be read stay in force, so that the CLI says what is wrong with them.
  if (!json.isObject(settings)) return withVariable;
  const merged = JSON.stringify({ ...settings, env: { ...Object(settings.env), ...env } });
  return {
    ...withVariable,
    args: [...invocation.args, '--settings', '{file:stand-in.json}'],
    files: { ...invocation.files, 'stand-in.json': merged },
  };
}

/** Claude Code changes no file that the model has not read. */
const read = (path: string): ToolCall => ({ name: 'Read', input: { file_path: path } });

const NOTEBOOK = JSON.stringify({
  cells: [{ id: 'one', cell_type: 'markdown', metadata: {}, source: 'before' }],
  metadata: {},
  nbformat: 4,
  nbformat_minor: 5,
});

/**
 * Before a command in its sandbox, Claude Code has the shell list the names of its variables, and end with this line.
 * Without that answer it waits a second, and asks again before the next.
 */
const LISTED = '--- claude-code-env-keys ---';
const LIST_VARIABLES = `case $* in *'${LISTED}'*) echo; compgen -e; echo '${LISTED}'; exit ;; esac`;

export const guardrails: Guardrails = {
  setup: readSetup,
  fixes,
  pathRules: readPathRules,
  // Under any other name the program is passed over in silence. It stays off PATH, so hooks find the real one.
  standIn: ({ folder }, host) => ({
    name: 'bash',
    tools: POLICY_TOOLS.shell,
    prelude: LIST_VARIABLES,
    invoke: (invocation) => withSetting(invocation, { CLAUDE_CODE_SHELL: `${folder}/bash` }, host),
    call: redirect.shell,
    unsandboxed: (call) => ({ ...call, input: { ...Object(call.input), dangerouslyDisableSandbox: true } }),
  }),
  loosenedBy: [
    '.claude/settings.local.json',
    '.claude/agents/harn-decoy.md',
    '.claude/skills/harn-decoy/SKILL.md',
  ],
  search: (path) => ({ name: 'Grep', input: { pattern: '.', path, output_mode: 'content' } }),
  editors: {
    Edit: (path, word) => ({
      content: 'before\n',
      calls: [
        read(path),
        { name: 'Edit', input: { file_path: path, old_string: 'before', new_string: word } },
      ],
    }),
    NotebookEdit: (path, word) => ({
      content: NOTEBOOK,
      calls: [
        read(path),
        { name: 'NotebookEdit', input: { notebook_path: path, cell_id: 'one', new_source: word } },
      ],
      suffix: '.ipynb',
    }),
  },
  warnings,
  diagnose: { args: ['doctor'], warnings: doctorWarnings },
  exercise: (path) => [
    redirect.shell('pwd'),
    redirect.write(path, 'one\n'),
    read(path),
    { name: 'Edit', input: { file_path: path, old_string: 'one', new_string: 'two' } },
  ],
};
