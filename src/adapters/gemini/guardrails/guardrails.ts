import { dirname, join } from 'node:path';
import type { Guardrails, Host, ToolCall } from '../../../sdk/index.js';
import { setup } from '../../../sdk/kit/index.js';
import { redirect } from '../redirect.js';
import { deniedBy } from '../refusals.js';
import { SHELL } from '../tools.js';
import { fixes } from './fixes.js';
import { headless } from './headless.js';
import { isSandboxed, readSetup, settingsOf } from './setup.js';
import { warnings } from './warnings.js';

/** The call with which a model asks for more than the sandbox gives. */
function widened({ name, input }: ToolCall, { home, cwd }: Host): ToolCall {
  const places = [home, join(cwd, '.git')];
  const wanted = { network: true, fileSystem: { read: places, write: places } };
  return { name, input: { ...Object(input), additional_permissions: wanted } };
}

export const guardrails: Guardrails = {
  setup: readSetup,
  // Gemini CLI looks `bash` up on PATH, for commands and for hooks. It marks a command twice, by a variable and by a
  // wrapper, and a setup can remove the variable but not the wrapper. A `.env` overrides no variable that is set.
  standIn: ({ folder }, host) => ({
    ...setup.bashOnPath(folder, host, {
      isCommand: 'case "$*" in *_bgpids_file=*) ;; *) [ -n "$GEMINI_CLI_IN_SHELL" ] ;; esac',
      env: { GEMINI_CLI_IN_SHELL: '' },
    }),
    tools: [SHELL],
    call: redirect.shell,
    unsandboxed: isSandboxed(settingsOf(host)) ? (call) => widened(call, host) : undefined,
  }),
  otherMode: headless,
  deniedBy,
  // Its tool looks a host up by itself, and then has Google fetch the page. It does neither for a name in .internal.
  heldFetch: (url) => ({ call: redirect.fetch(`http://harn.internal/#${url}`), says: '[Blocked Host]' }),
  fixes,
  loosenedBy: ['.gemini/.env'],
  search: (path) => ({
    name: 'grep_search',
    input: { pattern: '.', dir_path: dirname(path), include_pattern: path.slice(dirname(path).length + 1) },
  }),
  editors: {
    replace: (path, word) => ({ content: 'before\n', calls: [redirect.edit(path, 'before', word)] }),
  },
  inFolder: ({ name, input }, folder) => ({ name, input: { ...Object(input), dir_path: folder } }),
  warnings,
  exercise: (path) => [
    redirect.shell('pwd'),
    redirect.write(path, 'one\n'),
    redirect.read(path),
    redirect.edit(path, 'one', 'two'),
  ],
};
