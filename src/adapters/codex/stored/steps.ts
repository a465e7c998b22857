import * as z from 'zod';
import type { StoredStep, ToolCall } from '../../../sdk/index.js';
import { fields, json, shell } from '../../../sdk/kit/index.js';

const { maybe, text } = fields;

const inputSchema = z
  .object({
    cmd: text,
    command: maybe(z.union([z.string(), z.array(z.string())])),
    workdir: text,
    sandbox_permissions: text,
    chars: text,
    input: text,
    message: text,
    agent_type: text,
  })
  .catch({});

/** Older builds have a list of words, which mostly start a shell. */
function lineOf(command: string | string[]): string {
  if (typeof command === 'string') return command;
  const [program = '', flag = '', script, ...rest] = command;
  const isScript = /(^|\/)(ba|z)?sh$/.test(program) && /^-l?c$/.test(flag) && script && rest.length === 0;
  return isScript ? script : command.map(shell.word).join(' ');
}

/** One file's part of a patch. Only a new file, or one change that its own lines place, is a step of any CLI. */
function fileStep(part: string): StoredStep {
  const [head = '', ...lines] = part.replace(/\n$/, '').split('\n');
  const [, verb, path] = /^\*\*\* (Add|Update) File: (.+)$/.exec(head) ?? [];
  const body = lines[0] === '@@' ? lines.slice(1) : lines;
  const without = (sign: string): string =>
    body.flatMap((line) => (line.startsWith(sign) ? [] : `${line.slice(1)}\n`)).join('');
  const [old, content] = [without('+'), without('-')];
  if (path && body.length > 0 && body.every((line) => /^([ +-].*)?$/.test(line))) {
    if (verb === 'Add' && !old) return { write: { path, content } };
    if (verb === 'Update' && old.trim() && old !== content) return { edit: { path, old, new: content } };
  }
  return { tool: { name: 'apply_patch', input: `*** Begin Patch\n${part}*** End Patch\n` } };
}

function patchSteps(patch: string): StoredStep[] {
  const parts = /^\s*\*\*\* Begin Patch\n(.*\n)\*\*\* End Patch\s*$/s.exec(patch)?.[1];
  if (!parts) return [{ tool: { name: 'apply_patch', input: patch } }];
  return parts.split(/(?<=\n)(?=\*\*\* (?:Add|Update|Delete) File: )/).map(fileStep);
}

const UNPLAYABLE: [RegExp, string][] = [
  [/^write_stdin$/, 'It types into a program that an earlier call left running.'],
  [
    /^(send_input|send_message|followup_task|resume_agent|interrupt_agent)$/,
    'A script gives a subagent one task.',
  ],
  [/^request_(user_input\w*|permissions)$/, 'It leads to a question for a person.'],
];

/** The steps that replay a call, or why none can. `cwd` is the turn's. */
export function stepsOf(call: ToolCall, cwd: string): StoredStep[] | string {
  const { name, namespace = '', input } = call;
  const { cmd, command = cmd, workdir = cwd, ...given } = inputSchema.parse(input);
  const [, server, tool] =
    /^mcp__(.+?)__(.+)$/.exec(namespace ? `${namespace.replace(/__$/, '')}__${name}` : name) ?? [];
  if (server && json.isObject(input)) return [{ mcp: { tool: `${server}/${tool}`, input } }];
  if (name === 'apply_patch') return patchSteps(given.input ?? String(input));
  if (name === 'spawn_agent' && given.message)
    return [{ agent: { name: given.agent_type, prompt: given.message } }];
  // The steps that start a command or a subagent also wait for it.
  if (/^(wait|close|list)_agents?$/.test(name) || (name === 'write_stdin' && !given.chars)) return [];
  if (command && /^(exec_command|shell|shell_command)$/.test(name)) {
    const isPlain = [cwd, '.'].includes(workdir) && given.sandbox_permissions !== 'require_escalated';
    const exact =
      name === 'exec_command' ? call : { name: 'exec_command', input: { cmd: lineOf(command), workdir } };
    return [isPlain ? { run: lineOf(command) } : { tool: exact }];
  }
  return UNPLAYABLE.find(([names]) => names.test(name))?.[1] ?? [{ tool: call }];
}
