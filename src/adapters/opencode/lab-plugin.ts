// A plugin that the CLI loads under `harn test`, after the project's own. It changes no rule and no decision.

/** Where it lies, from the home. */
export const LAB_PLUGIN = '.harn/lab-plugin.js';

/** What it prints before a plugin that does not load. */
export const NOT_LOADED = 'harn: not loaded: ';

/** A guard's key becomes this, followed by a command in hex, when that command is to have the last word. */
export const WATCHED = 'harn.watched.';

/** Tells that command's caller what the guard did. */
export const VERDICT = 'printf %s "$HARN_RETURNED"; printf %s "$HARN_THROWN" >&2; exit "$HARN_CODE"';

/**
 * The CLI downloads ripgrep if none is on PATH, which it cannot do in the lab. It starts it only after every rule and
 * guard has had its say, so this serves in its place: it prints the one file that a search names.
 */
const RIPGREP = String.raw`#!/bin/sh
for word; do case $word in --json) isSearch=1 ;; --glob=[!!]*) file=$(printf %s "$word" | cut -c8-) ;; esac; done
[ -n "$isSearch" ] && [ -f "$file" ] || exit 1
sed 's/[\\"]/\\&/g; s/[[:cntrl:]]/ /g
s/.*/{"type":"match","data":{"path":{"text":"file"},"lines":{"text":"&"},"line_number":1,"absolute_offset":0,"submatches":[]}}/' "./$file"
`;

/** `programs` is the folder that the CLI downloads programs to, and `inline` the variable with harn's config. */
export const labPlugin = (programs: string, inline: string): string => String.raw`
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';

mkdirSync(${JSON.stringify(programs)}, { recursive: true });
writeFileSync(${JSON.stringify(`${programs}/rg`)}, ${JSON.stringify(RIPGREP)}, { mode: 0o700 });

// The CLI finds a renamed guard through this, so that it loads the guard's file as it would the original.
const GUARD = 'tool.execute.before';
Object.defineProperty(Object.prototype, GUARD, {
  set(value) {
    Object.defineProperty(this, GUARD, { value, enumerable: true, writable: true, configurable: true });
  },
  get() {
    const key = Object.keys(this).find((name) => name.startsWith('${WATCHED}'));
    return key && this[key] ? watched(this[key], Buffer.from(key.slice(${WATCHED.length}), 'hex').toString()) : undefined;
  },
});

const watched = (guard, command) => async (call, output) => {
  const input = JSON.stringify({ ...call, args: output.args });
  const told = { HARN_CODE: '0', HARN_RETURNED: '', HARN_THROWN: '' };
  try {
    const returned = await guard(call, output);
    const { args, ...added } = output;
    if (returned === false) told.HARN_RETURNED = 'false, as if to block';
    else if (added.abort) told.HARN_RETURNED = 'output.abort, as if to block';
    else if (returned !== output && (returned || Object.keys(added).length > 0))
      told.HARN_RETURNED = JSON.stringify(returned ?? added).slice(0, 2000);
  } catch (error) {
    told.HARN_CODE = error instanceof TypeError || error instanceof ReferenceError || error?.syscall ? '1' : '2';
    told.HARN_THROWN = String(error?.message ?? error).slice(0, 2000);
  }
  const { status, stderr } = spawnSync('/bin/sh', ['-c', command], { input, env: { ...process.env, ...told } });
  if (status !== 0) throw new Error(String(stderr));
};

// Over ACP the CLI tells nothing of a subagent's calls, and waits for ever on its questions. These pass both on.
const [roots, waiting] = [new Map(), new Map()];
const send = (message) => process.stdout.write(JSON.stringify({ jsonrpc: '2.0', ...message }) + '\n');
let unread = '';
const hear = (chunk) => {
  const lines = (unread + chunk).split('\n');
  unread = lines.pop();
  for (const line of lines) waiting.get(/"id":"(harn-\w+)"/.exec(line)?.[1])?.(line.includes('"optionId":"once"'));
};

async function relay(client, { type, properties: about }) {
  if (type === 'session.created' && about.info.parentID) {
    if (roots.size === 0) process.stdin.on('data', hear);
    roots.set(about.info.id, roots.get(about.info.parentID) ?? about.info.parentID);
  }
  const sessionId = roots.get(about?.part?.sessionID ?? about?.sessionID);
  if (!sessionId) return;
  if (type === 'message.part.updated' && about.part.type === 'tool' && about.part.state.status !== 'pending') {
    const { callID: toolCallId, tool, state } = about.part;
    const status = { running: 'in_progress', error: 'failed' }[state.status] ?? state.status;
    const title = tool === 'invalid' ? 'Invalid Tool' : tool;
    const update = { sessionUpdate: 'tool_call_update', toolCallId, title, status, rawInput: state.input, rawOutput: state };
    send({ method: 'session/update', params: { sessionId, update } });
  }
  if (type !== 'permission.asked') return;
  const id = 'harn-' + about.id;
  const toolCall = { toolCallId: about.tool?.callID ?? about.id, title: about.permission, rawInput: about.metadata };
  const options = [{ optionId: 'once', kind: 'allow_once' }, { optionId: 'reject', kind: 'reject_once' }];
  const answer = new Promise((resolve) => waiting.set(id, resolve));
  send({ id, method: 'session/request_permission', params: { sessionId, toolCall, options } });
  const body = { reply: (await answer) ? 'once' : 'reject', interactive: true };
  await client._client.post({ url: '/permission/' + about.id + '/reply', body });
}

export const harn = async ({ client }) => ({
  async config(config) {
    const { agent = {}, plugin = [] } = config;
    // An earlier plugin may have named another shell than the stand-in.
    config.shell = JSON.parse(process.env.${inline}).shell ?? config.shell;
    // Only the scripted model exists here.
    for (const each of Object.values(agent)) delete each.model;
    // The CLI passes over a plugin that does not load, and says nothing.
    for (const url of plugin.map((each) => [each].flat()[0]).filter((each) => /^file:.*\.[cm]?[jt]s$/.test(each)))
      await import(url).catch((error) =>
        process.stderr.write('${NOT_LOADED}' + url + ' ' + String((error.errors?.[0] ?? error).message).split('\n')[0] + '\n'),
      );
  },
  event: ({ event }) => relay(client, event),
});
`;
