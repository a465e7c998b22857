import type { Fixes, PolicyDecision, RulePattern, SetupChange } from '../../../sdk/index.js';
import { intent, setup } from '../../../sdk/kit/index.js';
import { askingByDefault, modeIn } from '../guardrails/mode.js';
import { projectSettings } from '../settings.js';

/** One slash starts at the project, and holds in whichever folder a command runs. */
const anchored = (glob: string): string => (glob.startsWith('~/') ? glob : `/${glob.replace(/^\.\//, '')}`);

function writeRule({ kind, pattern }: RulePattern): string {
  const isAll = pattern === '*';
  if (kind === 'mcp') return `mcp__${pattern.replace(/\/\*$/, '').replace('/', '__')}`;
  if (kind === 'fetch') return isAll ? 'WebFetch' : `WebFetch(${pattern.replace(/^\*\./, '')})`;
  if (kind === 'run') return isAll ? 'Bash' : `Bash(${pattern.replace(/ \*$/, '')} *)`;
  const tool = kind === 'read' ? 'Read' : 'Edit';
  return isAll ? tool : `${tool}(${anchored(pattern)})`;
}

/** The mode `auto` has a model judge an edit of these, so a rule for all edits must leave them to a person. */
const SELF = ['.git/**', '.qwen/**', '.mcp.json'];
/** Qwen Code runs a script that only reads without asking, and does not see a path that is passed to it. */
const SHELLS = ['sh -c', 'bash -c'];

/** Qwen Code runs these unasked but for their flags that write, which a rule would allow too. */
const ONLY_READS = /^git (status|diff|log|show)$/;

const adding = (file: string, decision: PolicyDecision, wanted: RulePattern): SetupChange =>
  setup.change(file, `add the ${decision} rule ${writeRule(wanted)}`, (current) =>
    setup.add(current, ['permissions', decision], writeRule(wanted)),
  );

const rule: Fixes['rule'] = (wanted, { host }) => {
  const { kind, pattern, decision } = wanted;
  const file = projectSettings(host);
  const source = setup.open({ file, text: host.readFile(file) ?? '' });
  const mode = modeIn(source);
  if (decision === 'allow' && kind === 'read' && !/^[/~]/.test(pattern)) return [];
  if (decision === 'allow' && kind === 'run' && ONLY_READS.test(pattern)) return [];
  if (decision === 'allow' && kind === 'write' && /^\*+$/.test(pattern))
    return [
      adding(file, 'allow', { kind, pattern: '**' }),
      ...SELF.map((each) => adding(file, 'ask', { kind, pattern: each })),
    ];
  // A rule for the whole tool would outrank those that allow a part of it.
  if (decision === 'ask' && pattern === '*' && kind !== 'read')
    return mode === 'default' || mode === 'plan'
      ? 'Qwen Code already asks about all that it does not take for a read.'
      : [askingByDefault(source)];
  const isUnheeded = mode === 'yolo' || (mode === 'auto-edit' && (kind === 'write' || kind === 'fetch'));
  return [
    adding(file, decision, wanted),
    ...(decision === 'ask' && isUnheeded ? [askingByDefault(source)] : []),
  ];
};

export const fixes: Fixes = {
  rule,
  withhold(need, place) {
    const { verb, path } = intent.splitNeed(need);
    if (verb !== 'read') return "Only the user's own settings can turn on Qwen Code's sandbox for commands.";
    // A rule for a path also holds for the commands that name it.
    const wanted: RulePattern[] = [
      { kind: 'read', pattern: path },
      ...SHELLS.map((pattern) => ({ kind: 'run' as const, pattern })),
    ];
    return wanted.flatMap((each) => rule({ ...each, decision: 'ask' }, place) as SetupChange[]);
  },
};
