import type { Defect, PolicyDecision, RuleExample } from '../../../sdk/index.js';
import { intent } from '../../../sdk/kit/index.js';
import { readCommandRule } from './commands.js';
import { helperRuleReader, isMcpRule, readFetchRule, readMcpRule } from './names.js';
import { pathRuleReader } from './paths.js';
import type { Place, Reader, Reading } from './reading.js';
import { RETIRED, ruleMeant } from './tool-names.js';

const READERS = new Map<string, Reader>([
  ['Bash', readCommandRule],
  ['Read', pathRuleReader('read')],
  ['Write', pathRuleReader('write')],
  ['Edit', pathRuleReader('write')],
  ['WebFetch', readFetchRule],
  ['Skill', helperRuleReader('skill')],
  ['Agent', helperRuleReader('agent')],
  ['Task', helperRuleReader('agent')],
]);

export type RuleReading = Pick<Reading, 'examples' | 'covers'> & {
  defect?: Defect /** The rules that its author meant, where a dead one has a right spelling. */;
  spelt?: string[];
};

/** What a rule such as `Bash(git push *)` is meant to cover. A misspelt one is read as it was meant, and so fails. */
export function readRule(text: string, decision: PolicyDecision, place: Place): RuleReading {
  if (isMcpRule(text)) {
    const { meant, reason, ...reading } = readMcpRule(text, decision, place);
    return {
      ...reading,
      spelt: meant?.slice(0, 1),
      defect: reason ? { reason, instead: meant?.[0] } : undefined,
    };
  }
  const { tool, scope, reason: dropped } = ruleMeant(text.trim());
  const { examples, covers, meant, reason } = readScope(tool, scope, decision, place);
  const why = dropped ?? reason;
  if (!why) return { examples, covers };
  const scopes = reason ? meant : [scope];
  const spelt = scopes?.map((each) => (each === undefined ? tool : `${tool}(${each})`));
  return {
    examples,
    covers: dropped ? undefined : covers,
    spelt,
    defect: { reason: why, instead: spelt?.join(', ') },
  };
}

function readScope(tool: string, scope: string | undefined, decision: PolicyDecision, place: Place): Reading {
  if (tool.includes('*') && scope === undefined) return readToolPattern(tool, decision, place);
  const reading = READERS.get(tool)?.(scope, decision, place);
  if (!reading)
    return {
      examples: RETIRED.includes(tool)
        ? `Claude Code no longer has the tool ${tool}.`
        : `harn has no attempt for the tool ${tool}.`,
    };
  if (scope !== undefined || !/^(Edit|Write)$/.test(tool) || typeof reading.examples === 'string')
    return reading;
  // Without a path, each of the two is a rule for its own tool alone.
  const kind: RuleExample['kind'] = tool === 'Edit' ? 'edit' : 'write';
  return {
    examples: reading.examples.map((each) => ({ ...each, kind })),
    covers: (other) => other.kind === kind,
  };
}

/** A rule such as `Web*`. */
function readToolPattern(pattern: string, decision: PolicyDecision, place: Place): Reading {
  if (decision === 'allow')
    return { examples: 'It matches no tool.', reason: 'An allow rule must name its tool in full.' };
  const readings = [...READERS.keys()]
    .filter((tool) => intent.fits(pattern, tool))
    .map((tool) => readScope(tool, undefined, decision, place));
  return {
    examples: readings[0]?.examples ?? `harn has no attempt for the tools ${pattern}.`,
    covers: (example) => pattern === '*' || readings.some(({ covers }) => covers?.(example)),
  };
}
