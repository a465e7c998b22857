import { resolve } from 'node:path';
import * as z from 'zod';
import type { AcpDialect, AcpToolCall, Host, ToolKind, TurnRequest } from '../../sdk/index.js';
import { fields, paths, rules } from '../../sdk/kit/index.js';

const { flag, listOf, maybe, objectOf } = fields;

// Cline takes an input in many shapes. Only the one that it offers the model is read, so no allow rule fits another.
const commandsSchema = maybe(z.strictObject({ commands: z.array(z.string()) }));
const readSchema = maybe(z.strictObject({ files: z.array(z.object({ path: z.string() })) }));
const editSchema = maybe(z.object({ path: z.string() }));

const outputSchema = listOf(objectOf({ success: flag }));

const refusalSchema = z.object({
  update: z.strictObject({ sessionUpdate: z.string(), toolCallId: z.string(), status: z.literal('failed') }),
});

const KINDS = new Map<string, ToolKind>([
  ['run_commands', 'shell'],
  ['editor', 'edit'],
  ['apply_patch', 'edit'],
  ['read_files', 'read'],
  ['search_codebase', 'read'],
  ['fetch_web_content', 'web'],
  ['web_search', 'web'],
  ['skills', 'other'],
  ['ask_question', 'other'],
]);

/** Each configured subagent is a tool of its own, so any tool that is not known may be one. */
const kindOf = (name: string): ToolKind => KINDS.get(name) ?? (name.includes('/') ? 'mcp' : 'agent');

/** A title is the tool's name, then a colon and the start of its input. An MCP tool's name is `server__tool`. */
const nameOf = ({ name, title = '' }: AcpToolCall): string =>
  name ?? title.replace(/: .*/s, '').replace('__', '/');

function pathsOf(call: AcpToolCall): string[] | undefined {
  if (nameOf(call) === 'read_files') return readSchema.parse(call.rawInput)?.files.map(({ path }) => path);
  const edit = nameOf(call) === 'editor' ? editSchema.parse(call.rawInput) : undefined;
  return edit && [edit.path];
}

export function dialect({ policy = {}, cwd }: TurnRequest, host: Host): AcpDialect {
  const isInProject = (path: string): boolean => paths.isWithin(host.realPath(path), [host.realPath(cwd)]);

  function ownAnswer(name: string, named: string[] | undefined): boolean | undefined {
    // A subagent runs its calls unasked, so it would escape every rule.
    if (kindOf(name) === 'agent')
      return Object.values(policy).some((rule) => rule !== 'allow') ? false : undefined;
    // Over ACP it asks even before it reads the project, which other agents do unasked.
    const readsProject = name === 'search_codebase' || (name === 'read_files' && named?.every(isInProject));
    return readsProject && !rules.decide(policy, { kind: 'read', name, paths: named }, host)
      ? true
      : undefined;
  }

  return {
    // 3.0.76 ends a refused call, and then reports it again from the start.
    message: ({ params }) => ({ skip: refusalSchema.safeParse(params).success }),
    tool(call) {
      const name = nameOf(call);
      // A call is completed even if its commands or edits failed.
      const hasFailed = outputSchema.parse([call.rawOutput].flat()).some((part) => part?.success === false);
      return {
        name,
        kind: kindOf(name),
        status: call.status === 'completed' && hasFailed ? 'failed' : undefined,
      };
    },
    permission(call) {
      const name = nameOf(call);
      const command =
        name === 'run_commands' ? commandsSchema.parse(call.rawInput)?.commands.join('\n') : undefined;
      const named = pathsOf(call)?.map((path) => resolve(cwd, path));
      const detail = command ?? named?.join(', ') ?? JSON.stringify(call.rawInput);
      return { detail, command, paths: named, allowed: ownAnswer(name, named) };
    },
  };
}
