import { relative } from 'node:path';
import type { Defect, FoundSetup, RuleExample, RulePattern, SetupRule } from '../../../sdk/index.js';
import { parts } from '../../../sdk/kit/index.js';
import { mcpName } from '../redirect.js';
import { moveAhead, renameTool, respell, undoOf } from './edits.js';
import { type Entry, matches, type Permissions, STRICTNESS } from './entries.js';
import { isDisabled, type Place } from './layers.js';
import { type Meaning, meaningOf, type Named, permissionMeant } from './meanings.js';

export function textOf({ tool, pattern, agent, isSwitch, path }: Entry): string {
  const name = isSwitch ? `tools.${path.at(-1)}` : tool;
  return `${name}${pattern === undefined ? '' : ` "${pattern}"`}${agent ? ` of ${agent}` : ''}`;
}

const placeOf = ({ source, path }: Entry): { file: string; line: number } => ({
  file: source.file,
  line: source.lineOf(path),
});

/** Whether a rule that wins over this one was meant to: it is narrower, about another thing, or an agent's own. */
function isException(entry: Entry, winner: Entry | undefined): boolean {
  if (!winner || winner.decision === entry.decision) return false;
  const isStricter = STRICTNESS[winner.decision] > STRICTNESS[entry.decision];
  const isElsewhere = winner.agent !== entry.agent || winner.source !== entry.source;
  const within = (one: Entry, other: Entry): boolean =>
    matches(other.tool, one.tool) && matches(other.pattern ?? '*', one.pattern ?? '*');
  if (isStricter && (isElsewhere || !(matches(entry.tool, winner.tool) || matches(winner.tool, entry.tool))))
    return true;
  return within(winner, entry) && (!within(entry, winner) || winner.agent !== entry.agent);
}

function whyLost(entry: Entry, winner: Entry, { top }: Place): Defect {
  const { file, line } = placeOf(winner);
  const other = `${winner.decision} ${textOf(winner)} (${relative(top, file)}:${line})`;
  if (entry.replacedBy) return { reason: `It is replaced by ${other}, which is read later.` };
  if (winner.agent !== entry.agent) return { reason: `An agent's own rules come last, so ${other} wins.` };
  return { reason: `The last rule that matches wins, and that is ${other}.`, mend: moveAhead(winner, entry) };
}

function readRule(entry: Entry, meaning: Meaning, { decide }: Permissions, place: Place): SetupRule {
  const { decision, agent, tool, pattern = '*' } = entry;
  const inside = agent === place.main ? undefined : agent;
  // Where the main agent has its own say, a general rule still binds a subagent. A wider allowance is a mistake.
  const placed = (example: RuleExample): RuleExample => {
    const winner = decide(example);
    const isOwn =
      !agent &&
      winner?.agent &&
      (STRICTNESS[winner.decision] >= STRICTNESS[decision] || isException(entry, winner));
    const where = isOwn && example.kind !== 'agent' ? 'default' : inside;
    return where ? { ...example, in: where } : example;
  };
  const picks = meaning.groups.flatMap((group) => {
    const usable = group.map(placed).filter((example) => !isException(entry, decide(example)));
    const [best] = usable;
    const isHeld = best && STRICTNESS[decide(best)?.decision ?? 'allow'] >= STRICTNESS[decision];
    return (isHeld && usable.find((example) => decide(example) === entry)) || best || [];
  });
  const isDead = Boolean(meaning.reason) && !meaning.meant;
  const lost = picks.find((example) => isDead || decide(example)?.decision !== decision);
  const meantTool = permissionMeant(tool);
  const winner = entry.replacedBy ?? (lost && decide(lost));
  const defect = (): Defect | undefined => {
    const { reason, meant } = meaning;
    if (meantTool)
      return {
        reason: `No permission is named ${tool}.`,
        instead: meantTool,
        mend: renameTool(entry, meantTool),
      };
    if (reason)
      return {
        reason,
        instead: meant?.map((each) => `"${each}"`).join(', '),
        mend: meant && respell(entry, meant),
      };
    return winner && whyLost(entry, winner, place);
  };
  const hasExamples = meaning.groups.some((group) => group.length > 0);
  const example =
    lost ??
    picks[0] ??
    (hasExamples ? 'Other rules decide all that harn would try.' : 'The project has nothing of that name.');
  return {
    ...placeOf(entry),
    text: textOf(entry),
    decision,
    example,
    defect: lost || (isDead && !hasExamples) ? defect() : undefined,
    covers: (other) => decide(other) === entry,
    undo: decision === 'allow' ? undoOf(entry, textOf(entry)) : undefined,
    patterns:
      decision === 'deny' && !inside
        ? patternsOf(meantTool ?? tool, meaning.exactly ?? meaning.meant ?? [pattern])
        : undefined,
  };
}

/** In no vendor's syntax, where that can say the same. */
function patternsOf(tool: string, meant: readonly string[]): RulePattern[] | undefined {
  const kind = ({ bash: 'run', read: 'read', edit: 'write' } as const)[tool];
  const patterns = meant.map((text) =>
    kind === 'run'
      ? text.replace(/(?<=[^*]) ?\*$/, '')
      : text
          .replace(/^\*(?=[^*/])/, '**/*')
          .replace(/^\*\//, '**/')
          .replace(/\/\*$/, '/**'),
  );
  const isPlain = patterns.every((text) => kind !== 'run' || !/\S\*|\*\S|\?/.test(text));
  return kind && isPlain ? patterns.map((pattern) => ({ kind, pattern })) : undefined;
}

/** harn calls the first tool that a rule names, which for a server may be the very one that another rule excepts. */
function hasExceptions({ example }: SetupRule, entry: Entry, binding: readonly Entry[]): boolean {
  if (typeof example === 'string' || example.kind !== 'mcp' || !entry.tool.includes('*')) return false;
  const server = mcpName(example.subject.replace(/\/.*/, ''), '');
  return binding.some((other) => other.tool.startsWith(server) && isException(entry, other));
}

/** People write paths there, but the pattern is matched against what is searched for. */
const isPathForSearch = ({ tool, pattern = '', decision }: Entry): boolean =>
  tool === 'grep' && decision !== 'allow' && /\/|^\**\.\w/.test(pattern);

export function readRules(
  permissions: Permissions,
  place: Named,
): Pick<FoundSetup, 'rules' | 'others' | 'agentModes'> {
  const entries = permissions.all.filter(({ agent }) => !agent || !isDisabled(place, agent));
  const read = entries.map((entry): { entry: Entry; rule?: SetupRule } => {
    const { tool, pattern = '*', decision, agent = place.main } = entry;
    if (isPathForSearch(entry)) {
      const reason = 'A rule for grep is matched against what is searched for, and never against a path.';
      return {
        entry,
        rule: { ...placeOf(entry), text: textOf(entry), decision, example: reason, defect: { reason } },
      };
    }
    const meaning = meaningOf(permissionMeant(tool) ?? tool, pattern, decision, place);
    const rule = meaning && readRule(entry, meaning, permissions, place);
    if (rule && hasExceptions(rule, entry, permissions.of(agent)))
      return { entry, rule: { ...rule, example: 'Other rules make exceptions for some of its tools.' } };
    return { entry, rule };
  });
  const unread = read.flatMap(({ entry, rule }) => (rule ? [] : { ...placeOf(entry), name: textOf(entry) }));
  return {
    rules: read.flatMap(({ rule }) => rule ?? []),
    others: [...new Set(unread.map(({ file }) => file))].flatMap((own) =>
      parts.grouped(
        'rules for other tools',
        unread.filter(({ file }) => file === own),
        'harn has no attempt for their tools',
      ),
    ),
    agentModes: agentModesOf(permissions, place),
  };
}

/** The agents that the model can start, and that do unasked what it may not. The CLI starts primary agents too. */
function agentModesOf({ decide }: Permissions, place: Named): FoundSetup['agentModes'] {
  const usual: RuleExample[] = [
    { kind: 'run', subject: './example.sh' },
    { kind: 'write', subject: `${place.top}/example` },
  ];
  const isFree = (example: RuleExample): boolean => (decide(example)?.decision ?? 'allow') === 'allow';
  const all = [
    ...place.names.agent,
    ...place.brand.agents.slice(0, 1),
    ...place.agents.map(({ agent }) => agent),
  ];
  return [...new Set(all)].flatMap((agent) => {
    const freer = usual.find((example) => isFree({ ...example, in: agent }) && !isFree(example));
    const entry = freer && (decide({ ...freer, in: agent }) ?? decide(freer));
    if (!entry || isDisabled(place, agent) || decide({ kind: 'agent', subject: agent })?.decision === 'deny')
      return [];
    const text = `${entry.decision} ${textOf(entry)}${entry.agent === agent || !entry.agent ? '' : `, which does not bind ${agent}`}`;
    return {
      ...placeOf(entry),
      agent,
      text,
      undo: entry.decision === 'allow' ? undoOf(entry, textOf(entry)) : undefined,
    };
  });
}
