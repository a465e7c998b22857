import stringWidth from 'string-width';
import { plain, toJson } from '../../../base/text/plain.js';
import { formatTokens, formatUsd, tokensOf } from '../../../turn/spend.js';
import type { Spend } from '../../../workflow/journal/entries.js';
import { isCostPartial } from '../../../workflow/proof/findings.js';
import type { AgentSummary, Evidence, FailedCheck, Proof } from '../../../workflow/schemas.js';
import { fit, formatDuration, table, wrap } from '../../output/layout.js';
import { type Line, type Span, type Tone, toned } from '../../output/lines.js';

const TONES: Record<string, Tone> = {
  succeeded: 'good',
  satisfied: 'good',
  passed: 'good',
  approved: 'good',
  rejected: 'bad',
  failed: 'bad',
  unsatisfied: 'bad',
  unreadable: 'bad',
};

export const toneOf = (status: string): Tone => TONES[status] ?? 'warn';

export const statusSpan = (status: string): Span => toned(toneOf(status), status);

export const joined = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(', ');

export const spendText = (spend: Spend): string =>
  joined(
    spend.costUsd !== undefined && formatUsd(spend.costUsd),
    spend.usage && formatTokens(tokensOf(spend)),
  );

/** The spend of a whole run. Dollars that only some of its turns reported are not passed off as the total. */
export const totalText = (run: Spend & Pick<Proof, 'unknowns'>): string =>
  (isCostPartial(run) ? 'at least ' : '') + spendText(run);

export const resultText = ({ result }: { result?: unknown }): string | undefined =>
  result === undefined ? undefined : typeof result === 'string' ? result.trimEnd() : toJson(result, 2);

export const basisOf = (sources: string[]): string =>
  sources.length === 0 ? 'no evidence' : sources.includes('engine') ? 'checked by harn' : "the script's word";

export const evidenceFacts = ({ tree, exitCode, timedOut, advisory, replayed }: Partial<Evidence>): string =>
  joined(
    timedOut ? 'timed out' : exitCode !== undefined && `exit ${exitCode}`,
    tree && `tree ${tree.slice(0, 10)}`,
    advisory && 'advisory',
    replayed && 'replayed',
  );

export function failedCheckText(check: FailedCheck): { title: string; text: string } {
  const { label, output, isCut } = check;
  const facts = evidenceFacts(check);
  const printed = output === undefined ? '(its output is missing from the run)' : plain(output);
  return {
    title: `Failed check: ${label}${facts && ` (${facts})`}`,
    text: (isCut ? '…\n' : '') + (printed || '(it printed nothing)'),
  };
}

export const agentName = ({ call, label }: Pick<AgentSummary, 'call' | 'label'>): string =>
  label ? `#${call} ${label}` : `#${call}`;

/** The name in at most this many columns. It loses its middle, since labels often differ only at their end. */
export function shortName(agent: Pick<AgentSummary, 'call' | 'label'>, columns: number): string {
  const name = agentName(agent);
  if (fit(name, columns) === name) return name;
  const room = Math.floor((columns - `#${agent.call} …`.length) * 0.7);
  const letters = [...name].slice(-room);
  while (stringWidth(letters.join('')) > room) letters.shift();
  return fit(name, columns - room).replace(/…?$/, '…') + letters.join('');
}

/** A titled table, or nothing when it has no rows. */
export function section(title: string, rows: Line[][]): Line[] {
  return rows.length === 0 ? [] : ['', toned('bold', title), ...table(rows.map((row) => ['', ...row]))];
}

export function criteriaSection(criteria: Proof['criteria']): Line[] {
  return section(
    'Criteria',
    criteria.map(({ id, statement, status, sources }) => [
      statusSpan(status),
      `${id}: ${statement} (${basisOf(sources)})`,
    ]),
  );
}

export function evidenceSection(evidence: Evidence[]): Line[] {
  const row = (one: Evidence): Line[] => {
    const { status, source, label } = one;
    const facts = evidenceFacts(one);
    return [statusSpan(status), source, facts ? `${label} (${facts})` : label];
  };
  return section('Evidence', evidence.map(row));
}

export function agentsSection(agents: (AgentSummary & { error?: { message: string } })[]): Line[] {
  return section(
    'Agents',
    agents.map((agent) => {
      const { status, adapter, model, effort, attempts, durationMs, error, errorCode } = agent;
      const facts = joined(
        adapter,
        model,
        effort && `effort ${effort}`,
        attempts > 1 && `${attempts} attempts`,
        durationMs > 0 && formatDuration(durationMs),
        spendText(agent),
      );
      const failure = errorCode && [errorCode, error?.message].filter(Boolean).join(': ');
      return [statusSpan(status), `${agentName(agent)}: ${joined(facts, failure)}`];
    }),
  );
}

/** What the run could not see, and where it disagreed with a claim. */
export const scriptedModelLines = (scriptedModel?: true): Line[] =>
  scriptedModel
    ? [toned('warn', 'Scripted model: answers in this run came from harn mock, not from a real model.')]
    : [];

export function caveatSections({
  scriptedModel,
  contradictions,
  unknowns,
}: Pick<Proof, 'contradictions' | 'unknowns' | 'scriptedModel'>): Line[] {
  return [
    ...scriptedModelLines(scriptedModel),
    ...section(
      'Claims that this run contradicts',
      contradictions.map(({ adapter, dimension, declared, note }) => [
        `${adapter} declares ${dimension} ${declared}, but ${note}`,
      ]),
    ),
    ...section(
      'Unknown',
      unknowns.map(({ message }) => [message]),
    ),
  ];
}

export function faultLines({ message, hint }: { message: string; hint?: string }): Line[] {
  return [...wrap(message).map((line) => toned('bad', line)), ...(hint ? wrap(hint) : [])];
}
