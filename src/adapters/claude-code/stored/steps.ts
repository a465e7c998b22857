import * as z from 'zod';
import type { StoredStep } from '../../../sdk/index.js';
import { ANSWER_TOOL } from '../tools.js';

const text = z.string();
const never = z.literal(false).optional();
const change = { old_string: text.min(1), new_string: text, replace_all: never };

const editOf = (
  path: string,
  { old_string: old, new_string }: Record<'old_string' | 'new_string', string>,
): StoredStep => ({
  edit: { path, old, new: new_string },
});

const subagent = z
  .object({ prompt: text, subagent_type: text.optional() })
  .transform(({ prompt, subagent_type: name }) => [
    { agent: { name: name === 'general-purpose' ? undefined : name, prompt } },
  ]);

/** The inputs that a step of any CLI can say. Any other is replayed as a call of that very tool. */
const COMMON: Record<string, z.ZodType<StoredStep[]>> = {
  Bash: z
    .object({ command: text, dangerouslyDisableSandbox: never })
    .transform(({ command }) => [{ run: command }]),
  Read: z.strictObject({ file_path: text }).transform(({ file_path }) => [{ read: file_path }]),
  Write: z
    .object({ file_path: text, content: text })
    .transform(({ file_path: path, content }) => [{ write: { path, content } }]),
  Edit: z.object({ file_path: text, ...change }).transform((input) => [editOf(input.file_path, input)]),
  MultiEdit: z
    .object({ file_path: text, edits: z.array(z.object(change)) })
    .transform(({ file_path, edits }) => edits.map((each) => editOf(file_path, each))),
  WebFetch: z.object({ url: text }).transform(({ url }) => [{ fetch: url }]),
  Skill: z.strictObject({ skill: text }).transform(({ skill }) => [{ skill }]),
  Agent: subagent,
  Task: subagent,
};

const IN_BACKGROUND = 'It belongs to work in the background, whose timing a script cannot give.';

const UNPLAYABLE: [RegExp, string][] = [
  [/^(AskUserQuestion|(Enter|Exit)PlanMode)$/, 'It leads to a question for a person.'],
  [/^WebSearch$/, "The vendor's service runs it."],
  [/^(Monitor|BashOutput|KillShell|KillBash|TaskOutput|TaskStop|SendMessage|ScheduleWakeup)$/, IN_BACKGROUND],
];

/** The steps that replay a call, or why none can. */
export function stepsOf(name: string, input: Record<string, unknown>): StoredStep[] | string {
  if (name === 'Bash' && input.run_in_background) return IN_BACKGROUND;
  if (input.isolation && /^(Agent|Task)$/.test(name)) return 'It worked in a copy of its own.';
  if (name === ANSWER_TOOL) return [{ json: input }];
  const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(name) ?? [];
  if (server) return [{ mcp: { tool: `${server}/${tool}`, input } }];
  const common = Object.hasOwn(COMMON, name) ? COMMON[name]?.safeParse(input).data : undefined;
  return common ?? UNPLAYABLE.find(([names]) => names.test(name))?.[1] ?? [{ tool: { name, input } }];
}
