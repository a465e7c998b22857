import type { Defect, SetupFile, SetupHook, SetupPart } from '../../../sdk/index.js';
import { setup } from '../../../sdk/kit/index.js';
import { allBut, entriesOf, partAt, type Setting, settingIn, settingOf } from './layers.js';

const EVENTS =
  `PreModelRequest PostModelRequest PreToolUse PermissionRequest PostToolUse PreCompact PostCompact
  SessionStart SessionEnd UserPromptSubmit SubagentStart SubagentStop Stop Interrupt`.split(/\s+/);
const ON_TOOLS = /^(PreToolUse|PostToolUse|PermissionRequest)$/;

/** Hooks know some tools by other names than the model does. */
const NAMES = new Map([
  ['exec_command', ['Bash']],
  ['shell_command', ['Bash']],
  ['apply_patch', ['apply_patch', 'Edit', 'Write']],
  ['spawn_agent', ['spawn_agent', 'Agent', 'collaborationspawn_agent']],
]);
const EXERCISED = ['exec_command', 'apply_patch'];

/** Tools that only some models or turns have. */
const SOMETIMES = ['spawn_agent', 'update_plan', 'view_image', 'request_user_input'];

/** What authors write for a tool, with the name that hooks know it by. Codex reads and searches with commands. */
const MEANT: [RegExp, string][] = [
  [/bash|shell|exec|command|terminal|read|grep|glob/i, 'Bash'],
  [/edit|write|patch/i, 'apply_patch'],
];

const HANDLER_KEYS =
  /^(type|command(Windows|_windows)?|timeout|async|statusMessage|onFailure|additionalContextLimit|server|tool|input|prompt)$/;
/** Keys that change what a hook does in other CLIs. */
const FOREIGN_KEYS =
  /^(if|args|once|env|cwd|shell|matchers?|failClosed|asyncRewake|enabled|disabled|timeout_?(sec|ms)\w*)$/i;

export function readHooks(
  sources: SetupFile[],
  configs: SetupFile[],
): { hooks: SetupHook[]; others: SetupPart[] } {
  const feature = settingOf(configs, 'features', 'hooks') ?? settingOf(configs, 'features', 'codex_hooks');
  const off = feature?.value === false && {
    reason: `${feature.path.join('.')} = false switches all hooks off.`,
  };
  const hooks = sources.flatMap((source) =>
    setup
      .hooks(source)
      .filter(({ event }) => EVENTS.includes(event))
      .map(({ written, ...hook }): SetupHook => {
        const { event, matcher } = hook;
        const test = testOf(matcher);
        const matches = (tool: string): boolean => (NAMES.get(tool) ?? [tool]).some((name) => test?.(name));
        const isOnTools = ON_TOOLS.test(event);
        const isRare = isOnTools && !EXERCISED.some(matches) && SOMETIMES.some(matches);
        const defect =
          off || ofType(written.type) || (isOnTools && !isRare && ofMatcher(hook, test, matches));
        return {
          ...hook,
          ...setup.firing(event, matches, EXERCISED),
          ...(/ModelRequest$/.test(event) && { fires: !matcher }),
          ...(isOnTools && { matches, canRefuse: event !== 'PostToolUse' }),
          ...(written.async === true && { isAsync: true }),
          ...(isRare && { untried: 'harn makes no call of the tool that it is for.' }),
          ...(written.type === 'mcp_tool' && {
            calls: `${written.server}/${written.tool}`,
            untried: 'An MCP tool decides what it does. Write a test of what it blocks.',
          }),
          ...(defect && { defect }),
        };
      }),
  );
  return { hooks, others: sources.flatMap(ignoredIn) };
}

/** Nothing, for a matcher that Codex's regular expressions reject. */
function testOf(matcher: string | undefined): ((name: string) => boolean) | undefined {
  if (!matcher || matcher === '*') return () => true;
  if (/^[\w|]+$/.test(matcher)) return (name) => matcher.split('|').includes(name);
  if (/\(\?<?[=!]/.test(matcher)) return undefined;
  try {
    const pattern = new RegExp(
      matcher.replaceAll('(?i)', '').replaceAll('(?i:', '(?:'),
      matcher.includes('(?i') ? 'i' : '',
    );
    return (name) => pattern.test(name);
  } catch {
    return undefined;
  }
}

function ofType(type: unknown): Defect | undefined {
  if (type === 'command' || type === 'mcp_tool') return undefined;
  const reason =
    type === 'prompt' || type === 'agent'
      ? `Codex skips hooks of the type ${type}.`
      : 'Codex drops all hooks of a file in which one has no type that it knows.';
  return { reason, instead: 'a hook of the type "command"' };
}

function ofMatcher(
  hook: Pick<SetupHook, 'file' | 'event' | 'matcher'>,
  test: unknown,
  matches: (tool: string) => boolean,
): Defect | undefined {
  const { matcher = '' } = hook;
  if (!test)
    return { reason: 'Codex cannot read its matcher as a regular expression, which may not look around.' };
  if (EXERCISED.some(matches) || /mcp/i.test(matcher)) return undefined;
  const name = MEANT.find(([wording]) => wording.test(matcher))?.[1];
  const reason =
    "A matcher is compared with a tool's name alone. Hooks know commands as Bash, and edits as apply_patch.";
  return name ? { reason, instead: `the matcher "${name}"`, mend: setup.rematch(hook, name) } : undefined;
}

/** What Codex drops from a file of hooks. */
function ignoredIn(source: SetupFile): SetupPart[] {
  const isJson = source.file.endsWith('.json');
  const strays = isJson ? allBut(settingIn(source), /^(hooks|description)$/) : [];
  return [
    ...(isJson ? setup.trailingComma(source, 'Codex drops the whole file for it.') : []),
    ...strays.map((stray) =>
      partAt(stray, `the key ${stray.path[0]} of hooks.json`, {
        reason: 'Codex drops the whole file for any key at its top but "hooks" and "description".',
        ...(EVENTS.includes(String(stray.path[0])) && { instead: `{ "hooks": { "${stray.path[0]}": … } }` }),
      }),
    ),
    ...entriesOf(settingIn(source, 'hooks')).flatMap(([event, groups]) => {
      if (EVENTS.includes(event))
        return entriesOf(groups).flatMap(([, group]) => ignoredInGroup(event, group));
      if (event === 'state')
        return partAt(groups, 'the key hooks.state', "Codex takes trust in hooks only from a user's config.");
      if (entriesOf(groups).length === 0) return [];
      const instead = EVENTS.find(
        (known) => known.toLowerCase() === event.replace(/[_-]/g, '').toLowerCase(),
      );
      return partAt(groups, `the hooks of ${event}`, {
        reason: 'Codex has no event of this name.',
        ...(instead && {
          instead,
          mend: setup.renaming(source.file, groups.path, instead),
        }),
      });
    }),
  ];
}

function ignoredInGroup(event: string, group: Setting): SetupPart[] {
  const handlers = settingIn(group.source, ...group.path, 'hooks');
  if (!handlers)
    return [
      partAt(group, `an entry of ${event} without "hooks"`, {
        reason: 'Codex runs only the handlers in the list "hooks" of an entry.',
        instead: '{ "hooks": [{ "type": "command", "command": … }] }',
      }),
    ];
  return [
    ...allBut(group, /^(matcher|hooks)$/),
    ...entriesOf(handlers).flatMap(([, handler]) => allBut(handler, HANDLER_KEYS)),
  ].map((setting) => {
    const key = String(setting.path.at(-1));
    const reason = 'Codex has no such key in this place, and runs the hook as if it were not there.';
    return partAt(setting, `the key ${key} of a ${event} hook`, FOREIGN_KEYS.test(key) ? { reason } : reason);
  });
}
