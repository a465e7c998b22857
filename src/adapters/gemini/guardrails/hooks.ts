import type { Defect, SetupChange, SetupFile, SetupHook, Written } from '../../../sdk/index.js';
import { json, parts, setup } from '../../../sdk/kit/index.js';
import { listAt } from '../rules/lists.js';
import { BUILT_IN, SHELL, toolMeant } from '../tools.js';

export const ON_TOOLS = ['BeforeTool', 'AfterTool'];
const EACH_TURN = ['BeforeAgent', 'AfterAgent', 'BeforeModel', 'AfterModel', 'BeforeToolSelection'];
/** What the matcher must be, as a whole, for a turn to fire these. */
const TRIGGERS = new Map([
  ['SessionStart', 'startup'],
  ['SessionEnd', 'exit'],
]);
export const EVENTS: string[] = [
  ...ON_TOOLS,
  ...EACH_TURN,
  ...TRIGGERS.keys(),
  'Notification',
  'PreCompress',
];
const OF_OTHER_AGENTS = new Map([
  ['PreToolUse', 'BeforeTool'],
  ['PostToolUse', 'AfterTool'],
  ['UserPromptSubmit', 'BeforeAgent'],
  ['Stop', 'AfterAgent'],
  ['PreCompact', 'PreCompress'],
]);
const EXERCISED = [SHELL, 'write_file', 'read_file', 'replace'];

type Hook = Written<Omit<SetupHook, 'fires' | 'matches'>>;

const isOpen = (matcher: string): boolean => ['', '*'].includes(matcher.trim());

function fits(matcher: string, tool: string): boolean {
  try {
    return isOpen(matcher) || new RegExp(matcher.trim()).test(tool);
  } catch {
    return matcher.trim() === tool;
  }
}

/** JSON decides whatever the exit code. Other text blocks with a code above 1, and silence never does. */
function blocks({ code, stdout, stderr }: { code: number; stdout: string; stderr: string }): boolean {
  const said = stdout.trim() || stderr.trim();
  const answer = json.parse(said);
  return answer === undefined ? said !== '' && code > 1 : /^(deny|block)$/.test(Object(answer).decision);
}

export function readHooks(source: SetupFile): SetupHook[] {
  const disabled = listAt(source, ['hooksConfig', 'disabled']);
  const areOff = parts.valueAt(source, ['hooksConfig', 'enabled']) === false;
  return setup.hooks(source).map((found) => {
    const { written, ...hook } = found;
    const { matcher = '' } = hook;
    const event = EVENTS.includes(hook.event)
      ? hook.event
      : (OF_OTHER_AGENTS.get(hook.event) ?? parts.nearest(hook.event, EVENTS) ?? hook.event);
    const trigger = TRIGGERS.get(event);
    const meant = ON_TOOLS.includes(event) ? matcherMeant(matcher) : matcher;
    const isOff = areOff || disabled.includes(String(written.name ?? hook.command));
    return {
      ...hook,
      fires: ON_TOOLS.includes(event)
        ? EXERCISED.some((tool) => fits(meant, tool))
        : EACH_TURN.includes(event) || (trigger !== undefined && fits(matcher, trigger)),
      matches: ON_TOOLS.includes(event) ? (tool) => fits(matcher, tool) : undefined,
      canRefuse: event === 'BeforeTool',
      blocksOnFailure: blocks,
      untried: isOff ? 'hooksConfig switches it off.' : undefined,
      defect: isOff ? undefined : defectOf(found, event, meant),
    };
  });
}

/** A matcher that fits some tool is left as it is, since it may serve another agent too. */
const matcherMeant = (matcher: string): string =>
  BUILT_IN.some((tool) => fits(matcher, tool))
    ? matcher
    : [...new Set(matcher.replace(/\w+/g, toolMeant).split('|'))]
        .join('|')
        .replace(/mcp__(.+?)__/g, 'mcp_$1_');

function defectOf(
  { file, event, matcher = '', command, written }: Hook,
  meantEvent: string,
  meantMatcher: string,
): Defect | undefined {
  const setting = (key: string, value: unknown): SetupChange =>
    setup.change(file, `give the ${event} hook ${command} the ${key} ${value}`, (now) =>
      [Object(setup.open(now).value).hooks?.[event] ?? []]
        .flat()
        .flatMap((group, at) =>
          [group?.hooks ?? []]
            .flat()
            .flatMap((one, index) => (one?.command === command ? [[at, 'hooks', index]] : [])),
        )
        .reduce((text, path) => setup.set({ file, text }, ['hooks', event, ...path, key], value), now.text),
    );
  if (!EVENTS.includes(event)) {
    const reason = `Gemini CLI has no event ${event}.`;
    const mend = setup.renaming(file, ['hooks', event], meantEvent);
    return meantEvent === event ? { reason } : { reason, instead: meantEvent, mend };
  }
  if (written.type !== 'command')
    return {
      reason: 'Gemini CLI runs only a hook of the type command.',
      ...(command && { instead: '"type": "command"', mend: setting('type', 'command') }),
    };
  if (meantMatcher !== matcher)
    return {
      reason: `Its matcher "${matcher}" matches no tool of Gemini CLI.`,
      instead: meantMatcher,
      mend: setup.rematch({ file, event, matcher }, meantMatcher),
    };
  if (TRIGGERS.has(event) && !isOpen(matcher) && /\W/.test(matcher.trim()))
    return {
      reason: `The matcher of ${event} is one plain word, and no pattern.`,
      instead: 'one entry for each word, or no matcher',
    };
  const { timeout } = written;
  if (typeof timeout !== 'number' || timeout >= 1000) return undefined;
  return {
    reason: `Its timeout is ${timeout} milliseconds, not seconds, and a hook that runs out of time blocks nothing.`,
    instead: `"timeout": ${timeout * 1000}`,
    mend: setting('timeout', timeout * 1000),
  };
}
