import { oneLine } from '../../../base/text/plain.js';
import { formatTokens, formatUsd } from '../../../turn/spend.js';
import type { JournalEntry } from '../../../workflow/journal/entries.js';
import { lastLeg, type RunState } from '../../../workflow/journal/state.js';
import { unknownsOf } from '../../../workflow/proof/findings.js';
import { fit, formatDuration, padded, WIDTH, wrap } from '../../output/layout.js';
import { isInteractive, type Line, toned } from '../../output/lines.js';
import { type Progress, showProgress } from '../../output/progress.js';
import { joined, shortName, spendText, statusSpan, totalText } from './parts.js';

export interface RunProgress extends Pick<Progress, 'suspend'> {
  onState(state: RunState): void;
  onEntry(entry: JournalEntry): void;
  stop(): void;
}

const MAX_RUNNING_ROWS = 8;

/** A line on stderr for each thing that has happened and, on a terminal, a live view of what is happening. */
export function followRun(): RunProgress {
  let state: RunState | undefined;
  const progress = showProgress(() => (state?.legs.length ? liveView(state) : []));
  if (isInteractive(process.stderr)) {
    // Or the next frame would erase what the script has printed.
    for (const method of ['log', 'info', 'warn', 'error'] as const) {
      const print = console[method];
      console[method] = (...values) => {
        progress.log();
        print(...values);
      };
    }
  }
  // An agent's failure is also its item's, and a budget's is that of every agent in the queue.
  const reported = new Set<string>();
  return {
    suspend: progress.suspend,
    onState(current) {
      state = current;
    },
    onEntry(entry) {
      if (entry.type === 'agent_failed' || entry.type === 'item_failed') {
        const { code, message } = entry.error;
        const echo = code === 'budget' || (entry.type === 'item_failed' && code !== 'script');
        if (echo && reported.has(message)) return;
        reported.add(message);
      }
      const line = state && lineFor(entry, state);
      if (line) progress.log(line);
    },
    stop() {
      progress.stop();
      if (state && isInteractive(process.stderr)) progress.log('');
    },
  };
}

/** Elsewhere a warning stays on one line, for grep. */
const onTerminal = (message: string): string =>
  isInteractive(process.stderr)
    ? wrap(message, ' '.repeat('Warning: '.length)).join('\n').trimStart()
    : message;

function lineFor(entry: JournalEntry, state: RunState): Line | undefined {
  const agent = 'call' in entry ? state.agents.get(entry.call ?? 0) : undefined;
  // The label gives way, so that the rest of its line fits.
  const nameBefore = (rest: string): string => {
    const adapter = ` (${agent?.facts.adapter})`;
    return agent
      ? shortName(agent.facts, Math.max(12, WIDTH - 3 - adapter.length - rest.length)) + adapter
      : 'agent';
  };
  switch (entry.type) {
    case 'run_started':
      return `${state.legs.length > 1 ? 'Resuming' : 'Running'} ${entry.name} as ${entry.runId}`;
    case 'stage':
      return toned('bold', entry.title);
    case 'log':
      return `  ${entry.text}`;
    case 'warning':
      return [toned('warn', 'Warning: '), onTerminal(entry.message)];
    case 'attempt_started': {
      const attempts = agent?.facts.attempts ?? 0;
      const rest = `: attempt ${attempts}`;
      return attempts > 1 ? `  ${nameBefore(rest)}${rest}` : undefined;
    }
    case 'attempt_ended': {
      const facts = `: ${joined(formatDuration(entry.durationMs), spendText(entry))}`;
      return entry.result && [`  ${nameBefore(`answered${facts}`)} `, toned('good', 'answered'), facts];
    }
    case 'agent_failed': {
      const { code, message } = entry.error;
      const [lead, why] = [`  ${nameBefore(`failed: ${code}:`)} `, `: ${code}:`];
      const fits = `${lead}failed${entry.replayed ? ' earlier' : ''}${why} ${message}`.length <= WIDTH;
      return [
        lead,
        statusSpan('failed'),
        entry.replayed ? ' earlier' : '',
        why,
        fits ? ` ${message}` : `\n${wrap(oneLine(message, 1000), '    ').join('\n')}`,
      ];
    }
    case 'item_failed':
      return [`  item ${entry.lane.slice(1)} `, statusSpan('failed'), `: ${entry.error.message}`];
    case 'check_ended':
      return [`  check "${entry.label}" `, statusSpan(entry.status), entry.replayed ? ' (replayed)' : ''];
    case 'approval_asked': {
      const answer = state.approvals.get(entry.number)?.answer;
      const status = answer ? (answer.approved ? 'approved' : 'rejected') : 'asked';
      return [`  approval ${entry.number} "${fit(entry.label, 50)}" `, statusSpan(status)];
    }
    default:
      return undefined;
  }
}

function liveView(state: RunState): Line[] {
  const { start, end, stage, running, counts } = lastLeg(state);
  if (end) return [];
  const { budgetUsd, budgetTokens } = start.settings;
  const since = (time: string): string => formatDuration(Math.max(0, Date.now() - Date.parse(time)));
  const budget = joined(
    budgetUsd !== undefined && formatUsd(budgetUsd),
    budgetTokens !== undefined && formatTokens(budgetTokens),
  );
  const done = counts.answered + counts.cached + counts.failed;
  const failed = counts.failed > 0 ? ` (${counts.failed} failed)` : '';
  const tally = `: ${done} of ${counts.called} agents done${failed}, ${since(start.at)}`;
  const spend = totalText({ ...state.spend, unknowns: unknownsOf(state) }) || 'none reported yet';
  const rows = [...running].slice(0, MAX_RUNNING_ROWS).map(([call, { label, since: time }]): Line => {
    const facts = state.agents.get(call)?.facts;
    const [name, by] = facts ? [shortName(facts, 46), facts.adapter] : [label ?? '', 'check'];
    return [`  ${padded(name, 46)}  `, toned('dim', `${padded(by, 14)}${since(time).padStart(14)}`)];
  });
  return [
    '',
    [toned('bold', fit(stage ?? start.name, WIDTH - 1 - tally.length)), tally],
    ...rows,
    ...(running.size > rows.length ? [`  and ${running.size - rows.length} more`] : []),
    toned('dim', `Spend: ${spend}${budget && `; budget ${budget}`}`),
  ];
}
