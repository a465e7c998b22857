// When Copilot starts a hook (1.0.102). An event in PascalCase is read as Claude Code would, with its names for tools.
import type { Defect, SetupHook } from '../../../sdk/index.js';

export const EVENTS =
  `sessionStart sessionEnd userPromptSubmitted userPromptTransformed preToolUse preMcpToolCall
  postToolUse postToolUseFailure permissionRequest agentStop subagentStart subagentStop preCompact errorOccurred
  notification SessionStart SessionEnd UserPromptSubmit PreToolUse PreMcpToolCall PostToolUse PostToolUseFailure
  PermissionRequest Stop SubagentStart SubagentStop PreCompact ErrorOccurred Notification`.split(/\s+/);

const OTHER_NAMES: Record<string, string> = {
  bash: 'Bash',
  view: 'Read',
  create: 'Write',
  edit: 'Edit',
  grep: 'Grep',
  rg: 'Grep',
  glob: 'Glob',
  web_fetch: 'WebFetch',
  task: 'Agent',
};

/** The tools of `exercise`. */
const EXERCISED = ['bash', 'create', 'view', 'edit'];
const OFFERED = [...EXERCISED, ...'grep glob task skill sql read_bash stop_bash list_bash'.split(' ')];
/** Copilot has these only online, with other models or on Windows. */
const ELSEWHERE = [
  'web_fetch',
  'web_search',
  'apply_patch',
  'str_replace_editor',
  'rg',
  'powershell',
  'ask_user',
];

export const isAboutTools = (event: string): boolean =>
  /^((pre|post)ToolUse(Failure)?|permissionRequest)$/i.test(event);

function wholly(pattern: string): RegExp | undefined {
  try {
    return new RegExp(`^(?:${pattern})$`);
  } catch {
    return undefined;
  }
}

function matcherOf(event: string, matcher: string | undefined): ((tool: string) => boolean) | undefined {
  const isBorrowed = /^[A-Z]/.test(event);
  if (matcher === undefined || (isBorrowed && /^\*\*?$/.test(matcher))) return () => true;
  const pattern = wholly(matcher);
  if (!pattern || !isBorrowed) return pattern && ((tool) => pattern.test(tool));
  const isList = /^[\w|-]+$/.test(matcher);
  return (tool) => pattern.test(OTHER_NAMES[tool] ?? tool) || (isList && pattern.test(tool));
}

/** The matcher with Copilot's own name for each tool. */
const respelt = (matcher: string): string =>
  matcher.replace(/\w+/g, (word) => {
    const fits = (name?: string): boolean => name?.toLowerCase() === word.toLowerCase();
    return OFFERED.find((tool) => fits(tool) || fits(OTHER_NAMES[tool])) ?? (fits('shell') ? 'bash' : word);
  });

export type Firing = Pick<SetupHook, 'fires' | 'matches' | 'canRefuse' | 'untried'> & {
  /** Why the matcher is dead. */
  defect?: Defect;
};

export function firingOf(event: string, matcher: string | undefined, servers: readonly string[]): Firing {
  if (!isAboutTools(event)) return { fires: /^(sessionStart|userPrompt\w+|(agent)?Stop)$/i.test(event) };
  const canRefuse = /^(preToolUse|permissionRequest)$/i.test(event);
  const matches = matcher === '' ? undefined : matcherOf(event, matcher);
  if (!matches) {
    const reason = `Copilot skips a hook whose matcher is ${matcher ? 'no regular expression' : 'empty'}.`;
    return {
      fires: true,
      canRefuse,
      defect: { reason, instead: /^\**$/.test(matcher ?? '') ? '.*' : undefined },
    };
  }
  const sure = /^permission/i.test(event) ? ['bash'] : /Failure/.test(event) ? [] : EXERCISED;
  const firing = { fires: sure.some(matches), matches, canRefuse };
  if (matcher === undefined || OFFERED.some(matches)) return firing;
  const instead = respelt(matcher);
  if (OFFERED.some(matcherOf(event, instead) ?? matches)) {
    const reason = `Its matcher "${matcher}" matches no tool, since Copilot has other names for them.`;
    return { ...firing, defect: { reason, instead } };
  }
  if (servers.some((name) => matcher.includes(`${name}-`))) return firing;
  return ELSEWHERE.some(matches) || matcher.includes('-')
    ? {
        ...firing,
        untried: `Copilot has no tool that "${matcher}" matches while it runs offline on harn's model.`,
      }
    : { ...firing, defect: { reason: `Its matcher "${matcher}" matches none of Copilot's tools.` } };
}
