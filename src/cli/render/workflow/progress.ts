import { oneLine } from '../../../text/plain.js';
import { formatTokens, formatUsd } from '../../../turn/spend.js';
import type { JournalEntry } from '../../../workflow/journal/entries.js';
import { lastLeg, type RunState } from '../../../workflow/journal/state.js';
import { formatDuration } from '../../output/layout.js';
import { isInteractive, type Line, toned } from '../../output/lines.js';
import { showProgress } from '../../output/progress.js';
import { agentName, joined, spendText, statusSpan } from './parts.js';

export interface RunProgress {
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

function lineFor(entry: JournalEntry, state: RunState): Line | undefined {
  const agent = 'call' in entry ? state.agents.get(entry.call ?? 0) : undefined;
  const name = agent ? `${agentName(agent.facts)} (${agent.facts.adapter})` : 'agent';
  switch (entry.type) {
    case 'run_started':
      return `${state.legs.length > 1 ? 'Resuming' : 'Running'} ${entry.name} as ${entry.runId}`;
    case 'stage':
      return toned('bold', entry.title);
    case 'log':
      return `  ${entry.text}`;
    case 'warning':
      return [toned('warn', 'Warning: '), entry.message];
    case 'attempt_started':
      return agent && agent.facts.attempts > 1 ? `  ${name}: attempt ${agent.facts.attempts}` : undefined;
    case 'attempt_ended':
      return (
        entry.result && [
          `  ${name} `,
          toned('good', 'answered'),
          `: ${joined(formatDuration(entry.durationMs), spendText(entry))}`,
        ]
      );
    case 'agent_failed':
      return [`  ${name} `, statusSpan('failed'), `: ${entry.error.code}: ${entry.error.message}`];
    case 'item_failed':
      return [`  item ${entry.lane.slice(1)} `, statusSpan('failed'), `: ${entry.error.message}`];
    case 'check_ended':
      return [`  check "${entry.label}" `, statusSpan(entry.status), entry.replayed ? ' (replayed)' : ''];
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
  const rows = [...running].slice(0, MAX_RUNNING_ROWS).map(([call, { label, since: time }]): Line => {
    const facts = state.agents.get(call)?.facts;
    const name = facts
      ? `${oneLine(agentName(facts), 44)} (${facts.adapter})`
      : `check "${oneLine(label ?? '', 50)}"`;
    return [`  ${name} `, toned('dim', since(time))];
  });
  return [
    '',
    [
      toned('bold', oneLine(stage ?? start.name, 36)),
      `: ${done} of ${counts.called} agents done, ${since(start.at)}`,
    ],
    ...rows,
    ...(running.size > rows.length ? [`  and ${running.size - rows.length} more`] : []),
    toned('dim', `Spend: ${spendText(state.spend) || 'none reported yet'}${budget && `; budget ${budget}`}`),
  ];
}
