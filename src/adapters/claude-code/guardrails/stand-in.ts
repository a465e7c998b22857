import { resolve } from 'node:path';
import type { Host, Invocation, StandInShell } from '../../../sdk/index.js';
import { json } from '../../../sdk/kit/index.js';
import { redirect } from '../redirect.js';
import { parseStrictly } from '../settings.js';
import { POLICY_TOOLS } from '../tools.js';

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

const LISTED = '--- claude-code-env-keys ---';

/**
 * Claude Code asks its shell for a snapshot and for its variables, and then for their names in the sandbox. Without the
 * answers it waits a second before a command, and asks a person about some that it would run, such as `x=1; cat .env`
 * (2.1.358). Nothing of its own lines is run.
 */
const ANSWERS = `case $* in
  *'--- claude-code-snapshot-started ---'*)
    name="$*"; name=\${name#*SNAPSHOT_FILE=*/shell-snapshots/}
    : > "$CLAUDE_CONFIG_DIR/shell-snapshots/\${name%%[!a-z0-9-]*}.sh"; exit ;;
  *' && env') exec /usr/bin/env ;;
  *'${LISTED}'*) echo; compgen -e; echo '${LISTED}'; exit ;;
esac`;

/** Under any other name the program is passed over in silence. It stays off PATH, so hooks find the real one. */
export const standIn = ({ folder }: { folder: string }, host: Host): StandInShell => ({
  name: 'bash',
  tools: POLICY_TOOLS.shell,
  prelude: ANSWERS,
  invoke: (invocation) => withSetting(invocation, { CLAUDE_CODE_SHELL: `${folder}/bash` }, host),
  call: redirect.shell,
  unsandboxed: (call) => ({ ...call, input: { ...Object(call.input), dangerouslyDisableSandbox: true } }),
});
