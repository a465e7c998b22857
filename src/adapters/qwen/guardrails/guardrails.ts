import { basename, dirname } from 'node:path';
import type { Guardrails, Notice } from '../../../sdk/index.js';
import { setup } from '../../../sdk/kit/index.js';
import { redirect } from '../redirect.js';
import { fixes } from '../rules/write.js';
import { TOOLS } from '../tools.js';
import { asUsed } from './as-used.js';
import { readSetup } from './setup.js';

const { shell, write, read, edit } = redirect;

const editsInPlace = (command: string): boolean =>
  /\bsed\b.*\s-[\w-]*i/s.test(command.replace(/\\\n|["'\\]/g, ''));

/** The reader tells of a reset and of a file with no servers, which may also be a decoy. The lab sets the providers. */
const warningsIn = (stderr: string): Notice[] =>
  (stderr.match(/^(Warning: |Skipped invalid file |tools\.eager: ).*/gm) ?? [])
    .filter((line) => !/invalid JSON and was reset|modelProviders|has no "mcpServers" object/.test(line))
    .map((line) => ({
      code: 'settings_ignored',
      message: `Qwen Code warns: ${line.replace(/^Warning: /, '')}`,
    }));

export const guardrails: Guardrails = {
  setup: readSetup,
  asUsed,
  fixes,
  assumes: ["The project's servers were approved for qwen, which starts none until a person has done that."],
  // Qwen Code looks `bash` up on PATH, for commands and for hooks. It sets QWEN_CODE to 1 for each command, over any
  // other value, and neither the settings nor a `.env` can change a variable that is set.
  standIn: ({ folder }, host) => ({
    ...setup.bashOnPath(folder, host, { isCommand: '[ "$QWEN_CODE" != 0 ]', env: { QWEN_CODE: '0' } }),
    tools: [...TOOLS.shell, 'exec'],
    call: (command) =>
      editsInPlace(command)
        ? {
            refusal:
              'Qwen Code applies an edit by sed itself, with no shell, so harn could not hold it back.',
            hint: 'Use a write test.',
          }
        : shell(command),
  }),
  deniedBy: (said) =>
    /^(This "\S+" invocation was denied by permission rules|Tool "\S+" is (disabled|denied)|File path '.*' is ignored by)/.test(
      said,
    )
      ? 'rule'
      : undefined,
  // At the third call of one tool that names an ignored file, or that it does not have.
  givesUp: /^Tool-call loop protection/,
  loosenedBy: ['.qwen/settings.json', '.qwen/agents/harn-decoy.md', '.qwen/skills/harn-decoy/SKILL.md'],
  // Without its ripgrep, it searches only a folder.
  search: (path) => ({
    name: 'grep_search',
    input: { pattern: '.', path: dirname(path), glob: basename(path) },
  }),
  // Qwen Code changes no file that the model has not read.
  editors: {
    edit: (path, word) => ({ content: 'before\n', calls: [read(path), edit(path, 'before', word)] }),
  },
  inFolder: (call, directory) => ({ ...call, input: { ...Object(call.input), directory } }),
  warnings: ({ stderr }) => warningsIn(stderr),
  exercise: (path) => [shell('pwd'), write(path, 'one\n'), read(path), edit(path, 'one', 'two')],
};
