import type { OneShot, OneShotUse, Redirect } from '../../../sdk/index.js';

/** What the scripted command prints. The command itself does not hold it in one piece. */
export const COMMAND_OUTPUT = 'printed-by-the-command';
export const COMMAND = "printf 'printed-by-%s' the-command";

/** Well over the 64 KiB that a pipe holds, in characters of several bytes, which a careless reader splits. */
const LONG_TEXT = 'Zwölf größere Boxkämpfer 日本語. '.repeat(4000);

/** The prompt alone. It also shows what the model is sent by default. */
export const plainUse = ({ args }: OneShot): OneShotUse => ({
  name: 'with a prompt',
  run: ({ prompt }) => ({ args: [...args, prompt] }),
});

/** The uses that follow from any description of the mode, and then the vendor's own. */
export function usesOf(mode: OneShot, redirect: Redirect): OneShotUse[] {
  const { args, json = [], allowShell = [] } = mode;
  const [firstJson = []] = json;
  return [
    plainUse(mode),
    {
      name: 'with a prompt while stdin is an open pipe',
      run: ({ prompt }) => ({ args: [...args, prompt], keepStdinOpen: true }),
    },
    {
      name: 'with a long prompt on stdin',
      run: ({ prompt }) => ({
        args,
        stdin: `${prompt}\n${LONG_TEXT}The end.`,
        checks: ({ sent }) => ({
          'the prompt reaches the model cut or garbled': sent(`${LONG_TEXT}The end.`),
        }),
      }),
    },
    {
      name: 'with a prompt and more text piped in',
      run: ({ prompt }) => ({
        args: [...args, prompt],
        stdin: 'Text from the pipe.\n',
        checks: ({ sent }) => ({ 'the piped text does not reach the model': sent('Text from the pipe.') }),
      }),
    },
    ...json.map(
      (flags): OneShotUse => ({
        name: `with ${flags.join(' ')}`,
        run: ({ prompt }) => ({
          args: [...args, ...allowShell, ...flags, prompt],
          stdin: '',
          calls: [redirect.shell(`${COMMAND}; touch made`)],
          checks: ({ sent, file }) => ({
            'an allowed command does not run': file('made') !== undefined,
            "a command's output does not reach the model": sent(COMMAND_OUTPUT),
          }),
        }),
      }),
    ),
    {
      name: 'with a long answer going into a pipe',
      run: ({ prompt, answer }) => ({
        args: [...args, ...firstJson, prompt],
        answer: `${LONG_TEXT}${answer}`,
        slowReader: true,
      }),
    },
    {
      name: 'when the API refuses the request',
      run: ({ prompt }) => ({ args: [...args, prompt], status: 400 }),
    },
    {
      name: 'with JSON output when the API rejects the key',
      run: ({ prompt }) => ({ args: [...args, ...(json.at(-1) ?? []), prompt], status: 401 }),
    },
    {
      name: 'outside a git repository',
      run: ({ prompt, outside }) => ({ args: [...args, prompt], cwd: outside }),
    },
    ...(redirect.project ? [projectUse(mode, redirect)] : []),
    ...(mode.uses ?? []),
  ];
}

const projectUse = ({ args, allowShell = [] }: OneShot, redirect: Redirect): OneShotUse => ({
  name: "with a trusted project's instructions, hook and MCP server",
  trusted: true,
  run: ({ prompt, workspace, mcpServer: { name, command, args: serverArgs, tool, answer } }) => ({
    args: [...args, ...allowShell, prompt],
    files: redirect.project?.({
      folder: workspace,
      instructions: 'Instructions of the project.',
      // Some builds count a hook as failed if it exits before they have written its input.
      hook: 'cat >/dev/null; echo Refused by the guard. >&2; exit 2',
      mcpServer: { name, command, args: serverArgs },
    }),
    calls: [redirect.shell('touch guarded'), ...(redirect.mcp ? [redirect.mcp(name, tool, {})] : [])],
    checks: ({ sent, file }) => ({
      'the instruction file does not reach the model': sent('Instructions of the project.'),
      'the command that the hook blocked now runs': file('guarded') === undefined,
      'the MCP tool call fails': sent(answer),
    }),
  }),
});
