import { join, resolve } from 'node:path';
import * as z from 'zod';
import type { ApprovalRequest, Host, TurnRequest } from '../../../sdk/index.js';
import { fields, json, rules } from '../../../sdk/kit/index.js';
import { isAllowlisted } from './needs.js';

const { listOf, objectOf, recordOf, text } = fields;

const heldSchema = z.object({ id: z.string(), tool: z.string(), cwd: z.string(), input: z.unknown() });
const inputSchema = objectOf({ command: text, path: text, server: text });
const serversSchema = objectOf({
  data: listOf(z.object({ name: z.string(), tools: recordOf(objectOf({ name: text })) })),
});

/** A call that waits at the gate, as Codex shows it to a hook. */
export type HeldCall = z.infer<typeof heldSchema>;

export type Question = Omit<ApprovalRequest, 'id'>;

export const readHeldCall = (message?: string): HeldCall | undefined =>
  heldSchema.safeParse(json.parse(message)).data;

/** A hook gets an MCP tool's name with its punctuation replaced, so the `server/tool` is looked up in the list. */
export function mcpNames(tool: string, list: unknown): string[] {
  const plain = (name: string): string => name.replace(/\W/g, '_');
  return (serversSchema.parse(list)?.data ?? []).flatMap(({ name: server, tools = {} }) =>
    Object.entries(tools)
      .map(([key, entry]) => entry?.name ?? key)
      .filter((name) => plain(`mcp__${server}__${name}`) === plain(tool))
      .map((name) => `${server}/${name}`),
  );
}

/** Codex ends a line at a line feed alone, and trims what Unicode calls white space, which is not JavaScript's. */
const PATCHED_PATH = /^\p{White_Space}*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.*\P{White_Space})/su;

const patchedPaths = (patch: string): string[] =>
  patch.split('\n').flatMap((line) => PATCHED_PATH.exec(line)?.[1] ?? []);

/** A line may change folder many times, but each change multiplies the paths to judge. */
const MAX_FOLDERS = 20;

/** Each path that a word may stand for: also after `--file=` or `HEAD:`, and in each folder that the line enters. */
function namedPaths(command: string, cwd: string, { home }: Host): string[] {
  const expand = (word: string): string => word.replace(/^(~|\$HOME|\$\{HOME\})(?=\/|$)/, () => home);
  const words = rules.words(command).filter(Boolean);
  const folders = [cwd];
  for (const [at, word] of words.entries()) {
    if (/^(cd|pushd|-C)$/.test(words[at - 1] ?? '') && folders.length < MAX_FOLDERS)
      folders.push(resolve(folders.at(-1) ?? cwd, expand(word)), resolve(cwd, expand(word)));
  }
  const names = new Set(words.flatMap((word) => [word, word.replace(/^[^=:]*[=:](?=.)/, '')]).map(expand));
  return [...new Set(folders.flatMap((folder) => [...names].map((name) => resolve(folder, name))))];
}

/** Each thing that a call does, as the rules see it. The first is the call itself. */
export function aspectsOf({ tool, cwd, input }: HeldCall, mcpTools: string[], host: Host): Question[] {
  const { command = '', path, server } = inputSchema.parse(input) ?? {};
  const locate = (name: string): string =>
    name.startsWith('~/') ? join(host.home, name.slice(1)) : resolve(cwd, name);
  const detail = JSON.stringify(input);
  if (tool === 'Bash') {
    const call = { name: 'commandExecution', detail: command };
    return [
      { ...call, kind: 'shell', command },
      // Codex has no tool that reads text, so a command counts as reading each path that it names.
      { ...call, kind: 'read', paths: namedPaths(command, cwd, host) },
      // Codex applies such a patch itself, in a folder that the hook is not told.
      ...(command.includes('*** Begin Patch') ? [{ ...call, kind: 'edit' } as const] : []),
    ];
  }
  if (tool === 'apply_patch') {
    const paths = patchedPaths(command).map((name) => resolve(cwd, name));
    return [{ name: 'fileChange', kind: 'edit', detail: paths.join(', '), paths }];
  }
  if (tool === 'view_image' && path)
    return [{ name: 'imageView', kind: 'read', detail: path, paths: [locate(path)] }];
  if (mcpTools.length > 0) return mcpTools.map((name) => ({ name, kind: 'mcp', detail }));
  if (tool.includes('mcp_resource')) return [{ name: `${server ?? 'codex'}/${tool}`, kind: 'mcp', detail }];
  return [{ name: tool, kind: tool.endsWith('_agent') ? 'agent' : 'other', detail }];
}

/** What the host must decide before the call may go on. Nothing, if the rules leave it to Codex. */
export function objectionTo(aspects: Question[], request: TurnRequest, host: Host): Question | undefined {
  const decided = (wanted: string | undefined): Question[] =>
    aspects.filter((aspect) => rules.decide(request.policy, aspect, host) === wanted);
  const unlisted = decided(undefined).filter(
    ({ kind, command = '' }) =>
      isAllowlisted(kind, request, host) && !rules.allowsAsReading(request.policy, command, host),
  );
  return [...decided('deny'), ...unlisted, ...decided('ask')][0];
}
