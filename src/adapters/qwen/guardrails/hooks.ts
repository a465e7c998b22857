import type { Defect, Host, SetupFile, SetupHook, SetupPart } from '../../../sdk/index.js';
import { json, parts, setup } from '../../../sdk/kit/index.js';
import { nameMeant } from '../rules/read.js';
import { ALL_NAMES, namesOf, toolNamed } from '../tools.js';

const EVENTS =
  `PreToolUse PostToolUse PostToolUseFailure PostToolBatch Notification UserPromptSubmit UserPromptExpansion
  SessionStart Stop MessageDisplay SubagentStart SubagentStop PreCompact PostCompact SessionEnd SessionDelete
  PermissionRequest PermissionDenied StopFailure TodoCreated TodoCompleted InstructionsLoaded`.split(/\s+/);
const ON_TOOLS = /^((Pre|Post)ToolUse|PostToolUseFailure|PermissionRequest|PermissionDenied)$/;
const EXERCISED = ['run_shell_command', 'write_file', 'read_file', 'edit'];
const HANDLER_KEYS =
  /^(type|command|timeout|env|shell|async|statusMessage|once|url|headers|allowedEnvVars|prompt|model)$/;
/** As other agents name them. */
const FOREIGN_EVENTS: Record<string, string> = { BeforeTool: 'PreToolUse', AfterTool: 'PostToolUse' };

const UNTRIED = new Map<unknown, string>([
  ['prompt', 'A model decides what it does.'],
  ['http', 'A server decides what it does, and harn cannot see that it was called.'],
]);

/** Any name of a tool counts alone or in a list. A regular expression sees only the name that the model calls. */
export function matchesName(matcher: string | undefined, name: string): boolean {
  const pattern = matcher?.trim() || '*';
  const entries = /^[(^]/.test(pattern) ? [pattern] : pattern.split('|').flatMap((each) => each.trim() || []);
  if (entries.some((entry) => entry === '*' || namesOf(name).includes(entry))) return true;
  try {
    return entries.length > 0 && new RegExp(entries.join('|')).test(name);
  } catch {
    return false;
  }
}

/** The matcher that was meant, for one that names tools and fires for none of them. */
function matcherMeant(matcher = ''): string | undefined {
  const names = matcher.replace(/(?<=\w)\([^)]*\)/g, '').match(/\w+/g) ?? [];
  const tools = names.flatMap((name) => toolNamed(nameMeant(name) ?? '') ?? []);
  const isDead =
    tools.length > 0 &&
    tools.length === names.length &&
    !ALL_NAMES.some((name) => toolNamed(name) === name && matchesName(matcher, name));
  return isDead ? [...new Set(tools)].join('|') : undefined;
}

function defectOf(
  { file, event, matcher }: Pick<SetupHook, 'file' | 'event' | 'matcher'>,
  type: unknown,
): Defect | undefined {
  const isJson = !file.endsWith('.md');
  if (!EVENTS.includes(event)) {
    const slip = parts.nearest(event, EVENTS);
    const mend = slip && isJson ? setup.renaming(file, ['hooks', event], slip) : undefined;
    return { reason: `Qwen Code has no event "${event}".`, instead: slip ?? FOREIGN_EVENTS[event], mend };
  }
  if (type !== 'command' && !UNTRIED.has(type))
    return { reason: 'Qwen Code ignores a hook whose type is not command, http or prompt.' };
  const instead = ON_TOOLS.test(event) ? matcherMeant(matcher) : undefined;
  if (!instead) return undefined;
  const reason =
    'A matcher is a list of names, spelt exactly, or a regular expression for the name that the model calls.';
  return { reason, instead, mend: setup.rematch({ file, event, matcher }, instead) };
}

/** What is written as hooks, and has not the shape of any. */
function misshapen(source: SetupFile): SetupPart[] {
  const events = parts.valueAt(source, ['hooks']) ?? {};
  const outcome = {
    reason: 'Qwen Code ignores hooks of this shape.',
    instead: '"hooks": { "EVENT": [{ "matcher": "…", "hooks": [{ "type": "command", "command": "…" }] }] }',
  };
  if (!json.isObject(events))
    return String(events) ? [parts.partAt(source, ['hooks'], 'the hooks', outcome)] : [];
  return Object.entries(events)
    .filter(([event]) => !parts.isComment(event) && !/^(enabled|disabled|notifications)$/.test(event))
    .filter(
      ([, groups]) => !Array.isArray(groups) || groups.some((group) => !Array.isArray(Object(group).hooks)),
    )
    .map(([event]) => parts.partAt(source, ['hooks', event], `the ${event} hooks`, outcome));
}

/** The hooks of a settings file or of front matter, and what of them Qwen Code passes over. */
export function readHooks(source: SetupFile, host: Host): { hooks: SetupHook[]; others: SetupPart[] } {
  const found = setup.hooks(source);
  const hooks = found.map(({ written, ...hook }): SetupHook => {
    const matches = (name: string): boolean => matchesName(hook.matcher, name);
    const defect = defectOf(hook, written.type);
    return {
      ...hook,
      fires: setup.firing(hook.event, matches, EXERCISED).fires,
      matches: ON_TOOLS.test(hook.event) ? matches : undefined,
      canRefuse: /^(PreToolUse|PermissionRequest)$/.test(hook.event),
      isAsync: written.async === true,
      untried: written.shell === 'powershell' ? 'It is a line of PowerShell.' : UNTRIED.get(written.type),
      defect,
      anchor: setup.anchor(hook, host, '"$QWEN_PROJECT_DIR"'),
    };
  });
  const strays = found.flatMap(({ file, line, event, written }) =>
    Object.keys(written)
      .filter(
        (key) =>
          !HANDLER_KEYS.test(key) && !parts.isComment(key) && !(key === 'if' && written.type === 'http'),
      )
      .map((key) => ({
        file,
        line,
        name: `the key ${key} of a ${event} hook`,
        outcome: { reason: 'Qwen Code ignores it.' },
      })),
  );
  return { hooks, others: [...misshapen(source), ...strays] };
}
