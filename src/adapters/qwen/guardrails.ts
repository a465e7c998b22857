import { delimiter } from 'node:path';
import type { FoundSetup, Guardrails, Host, SetupFile, SetupPart } from '../../sdk/index.js';
import { json, setup } from '../../sdk/kit/index.js';
import { redirect } from './redirect.js';
import { exampleOf } from './rules.js';

const INSTRUCTION_FILES = ['QWEN.md', 'AGENTS.md'];
const UNREAD = [
  '.qwen/QWEN.local.md',
  '.qwen/rules',
  '.qwen/agents',
  '.qwen/skills',
  '.qwen/commands',
  '.qwen/extensions',
  '.qwenignore',
  '.agentignore',
  '.aiignore',
];

/** The keys of a settings file from which no test is derived, as one part. */
function otherKeys({ file, value, lineOf }: SetupFile): SetupPart[] {
  const { permissions, hooks: _, ...rest } = json.isObject(value) ? value : {};
  const inner = Object.keys(json.isObject(permissions) ? permissions : {}).filter(
    (key) => !/^(allow|ask|deny)$/.test(key),
  );
  const keys = [
    ...Object.keys(rest).filter((key) => !key.startsWith('$')),
    ...inner.map((key) => `permissions.${key}`),
  ];
  const outcome = 'harn derives tests only from the rules and hooks of this agent.';
  return keys.slice(0, 1).map((first) => ({
    file,
    line: lineOf(first.split('.')),
    name: `the settings ${keys.join(', ')}`,
    outcome,
  }));
}

/** Whether the calls of `exercise` are sure to fire a hook. */
function fires(event: string, matcher = '*'): boolean {
  if (!/^(Pre|Post)ToolUse$/.test(event)) return event === 'UserPromptSubmit' || event === 'Stop';
  return matcher.split('|').some((name) => /^(\*?|run_shell_command|write_file)$/.test(name));
}

function readSetup(host: Host, top: string): FoundSetup {
  const settings = setup.find(host, [host.cwd], ['.qwen/settings.json']).map(setup.open);
  return {
    files: settings.map(({ file }) => file),
    rules: settings.flatMap((file) => setup.rules(file, (text) => ({ example: exampleOf(text, host) }))),
    hooks: settings.flatMap(setup.hooks).map((hook) => ({ ...hook, fires: fires(hook.event, hook.matcher) })),
    // Qwen Code starts a project's server only once a person has approved its exact entry, which a test rewrites.
    servers: [],
    instructions: setup.find(host, setup.folders(host, top), INSTRUCTION_FILES),
    others: [...settings.flatMap(otherKeys), ...setup.unread(host, top, UNREAD).others],
  };
}

export const guardrails: Guardrails = {
  setup: readSetup,
  // Qwen Code looks `bash` up on PATH, for commands and for hooks. Only a hook is given this variable.
  standIn: ({ folder }, host) => ({
    name: 'bash',
    prelude: `[ -z "$CLAUDE_PROJECT_DIR" ] || PATH=\${PATH#*:} exec bash "$@"`,
    invoke: (invocation) => ({
      ...invocation,
      env: {
        ...invocation.env,
        PATH: `${folder}${delimiter}${host.env.PATH}`,
        CLAUDE_PROJECT_DIR: undefined,
      },
    }),
    call: (command) =>
      /\bsed\b/.test(command.replace(/["'\\\n]/g, ''))
        ? {
            refusal:
              'Qwen Code applies an edit by sed itself, with no shell, so harn could not hold it back.',
            hint: 'Use a write test.',
          }
        : redirect.shell(command),
  }),
  exercise: (path) => [redirect.shell('pwd'), redirect.write(path, 'one\n')],
};
