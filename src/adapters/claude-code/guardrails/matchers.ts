// When a hook fires.
import type { Defect, SetupHook } from '../../../sdk/index.js';
import { setup } from '../../../sdk/kit/index.js';
import { readRule } from '../rules/examples.js';
import type { Place } from '../rules/reading.js';
import { ruleMeant } from '../rules/tool-names.js';

const EXERCISED = ['Bash', 'Write', 'Read', 'Edit'];
const ON_TOOLS = /^((pre|post)ToolUse|PostToolUseFailure|PermissionRequest|PermissionDenied)$/i;

/** Plain names must match exactly, and anything else is a regular expression. */
export function matchesName(matcher: string | undefined, name: string): boolean {
  if (!matcher || matcher === '*') return true;
  if (/^[\w|, -]+$/.test(matcher))
    return matcher.split(/[|,]/).some((each) => each.trim().replace(/^Task$/, 'Agent') === name);
  try {
    return new RegExp(matcher).test(name);
  } catch {
    return false;
  }
}

/** For a matcher that fires for none of the tools that its author meant. */
export function matcherDefect(matcher = ''): Defect | undefined {
  const tool = /^(\w+)[(:]/.exec(matcher)?.[1];
  if (tool && EXERCISED.includes(tool) && !matchesName(matcher, tool))
    return {
      reason: 'A matcher sees only the name of the tool. A pattern for its input goes in the hook\'s "if".',
      instead: tool,
    };
  if (!/^[\w|, -]+$/.test(matcher)) return undefined;
  const names = matcher.split(/[|,]/).map((name) => name.trim());
  if (names.every((name) => /^mcp__(?!.*__)/.test(name)))
    return {
      reason: 'A plain matcher must be the whole name of a tool.',
      instead: names.map((name) => `${name}__.*`).join('|'),
    };
  const meant = names.map((name) => ruleMeant(name)).map(({ tool, scope }, at) => (scope ? names[at] : tool));
  return meant.some((name, at) => name === names[at])
    ? undefined
    : { reason: 'A matcher must spell the name of a tool exactly.', instead: meant.join('|') };
}

function conditionDefect(event: string, condition: string, place: Place): Defect | undefined {
  if (!ON_TOOLS.test(event))
    return { reason: 'A hook with "if" never runs on an event that is not about a tool call.' };
  if (/\)\s*(\|\|?|&&|,|or|OR)?\s*[A-Z]\w+\(/.test(condition))
    return { reason: '"if" holds one rule, and no list of them. Each needs a hook of its own.' };
  // Unlike a permission rule, it may name each editing tool with a path.
  const { defect } = readRule(condition.replace(/^(Write|NotebookEdit)\(/, 'Edit('), 'deny', place);
  return defect?.instead ? { ...defect, reason: `Its "if" matches nothing. ${defect.reason}` } : undefined;
}

export function firingOf(
  { event, matcher, condition }: { event: string; matcher?: string; condition?: string },
  place: Place,
): Pick<SetupHook, 'fires' | 'matches' | 'canRefuse' | 'defect'> {
  const named = (name: string): boolean => matchesName(matcher, name);
  const { fires } = setup.firing(event, named, EXERCISED);
  const isOnTools = ON_TOOLS.test(event);
  const defect =
    (isOnTools ? matcherDefect(matcher) : undefined) ??
    (condition ? conditionDefect(event, condition, place) : undefined);
  return {
    // A dead condition would otherwise pass for one that no harmless call meets.
    fires: fires && (!condition || Boolean(defect) || (EXERCISED.includes(condition) && named(condition))),
    matches: isOnTools ? named : undefined,
    canRefuse: /^(PreToolUse|PermissionRequest)$/i.test(event),
    defect,
  };
}
