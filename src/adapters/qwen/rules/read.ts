import type { PolicyDecision, RuleExample, RuleWithExamples } from '../../../sdk/index.js';
import { intent, parts } from '../../../sdk/kit/index.js';
import { ALL_NAMES, inToolName, mcpToolName, toolNamed } from '../tools.js';
import { commandsIn } from './matching.js';
import { type Place, READERS } from './scopes.js';

export interface Reading extends Pick<RuleWithExamples, 'examples' | 'covers' | 'patterns'> {
  /** Why it misses what was meant, and the rules that would not. */
  mistake?: { reason: string; instead?: string[] };
}

export function parseRule(text: string): { name: string; scope: string; isClosed: boolean } {
  const [, name = '', scope, closer] = /^([^(]*)(?:\((.*?)(\))?)?$/s.exec(text.trim()) ?? [];
  return { name: name.trim(), scope: scope ?? '', isClosed: scope === undefined || Boolean(closer) };
}

/** The name of a tool, as it was meant. */
export const nameMeant = (name: string): string | undefined =>
  toolNamed(name) ? name : parts.nearest(name, ALL_NAMES);

/** What a rule such as `Bash(git push *)` is meant to cover. A misspelt one is read as it was meant, and so fails. */
export function readRule(text: string, decision: PolicyDecision, place: Place): Reading {
  if (/^mcp[_:.(/-]/i.test(text)) return readMcpRule(text, place);
  const written = parseRule(text);
  const isCommand = /^[a-z][\w-]* \S/.test(written.name);
  const name = isCommand ? 'Bash' : nameMeant(written.name);
  const scope = isCommand ? text.trim() : written.scope;
  const reader = READERS[toolNamed(name ?? '') ?? ''];
  if (!reader) {
    const examples = `harn has no attempt for the tool ${written.name}.`;
    const reason = 'A rule starts with the whole name of one tool, with no wildcard.';
    return /^\w+$/.test(written.name) ? { examples } : { examples, mistake: { reason } };
  }
  const dropped = !written.isClosed
    ? 'Qwen Code drops a rule that does not end with its closing parenthesis.'
    : name !== written.name && 'A rule starts with the name of a tool, spelt exactly.';
  const covers = (example: RuleExample): boolean =>
    !dropped && reader.covers(scope, example, decision, place);
  const found = reader.meant(scope, decision, place);
  if (typeof found === 'string') return { examples: found, covers };
  const examples = found.meant.flatMap((each) => reader.examples(each, decision, place));
  if (
    name &&
    toolNamed(name) === 'run_shell_command' &&
    found.meant.some((each) => commandsIn(each).length > 1)
  ) {
    const reason = 'Each command of a chain is matched by itself, so each needs its own rule.';
    return { examples, covers, mistake: { reason } };
  }
  const reading = { examples, covers, patterns: found.meant.flatMap((each) => reader.pattern?.(each) ?? []) };
  const reason = dropped || (!examples.every(covers) && found.reason);
  const instead = found.meant.map((each) => (each ? `${name}(${each})` : `${name}`));
  return reason ? { ...reading, mistake: { reason, instead } } : reading;
}

/** Only a star at the very end is a wildcard. */
function matchesMcp(text: string, subject: string): boolean {
  const [server = '', tool] = subject.split('/');
  const own = inToolName(text);
  if (tool !== undefined && text === mcpToolName(server, tool)) return true;
  if (own.endsWith('*')) return inToolName(`mcp__${server}__${tool ?? ''}`).startsWith(own.slice(0, -1));
  return own === `mcp__${inToolName(server)}` || text === `mcp__${server}__${tool}`;
}

function readMcpRule(text: string, { names }: Place): Reading {
  const [server, named] = intent.mcpTool(text.replace(/^(mcp__.+__.+)\(.*\)$/s, '$1'), names.mcp);
  const tool = named.replace(/^\.?\*$/, '');
  const covers = ({ kind, subject }: RuleExample): boolean => kind === 'mcp' && matchesMcp(text, subject);
  const servers = server.includes('*') ? names.mcp.filter((name) => intent.fits(server, name)) : [server];
  if (tool.includes('*') || servers.length === 0)
    return { examples: 'harn cannot tell which tools the pattern means.', covers };
  const examples = servers.map(
    (name): RuleExample => ({ kind: 'mcp', subject: tool ? `${name}/${tool}` : name }),
  );
  if (examples.every(covers)) return { examples, covers };
  const reason = 'An MCP tool is named mcp__server__tool, with no parentheses, and a star only at the end.';
  const instead = servers.map((name) => `mcp__${name}${tool && `__${tool}`}`);
  return { examples, covers, mistake: { reason, instead } };
}
