import wrapAnsi from 'wrap-ansi';
import { plain } from '../../../base/text/plain.js';
import type { LogNews } from '../../../workflow/logs/follow.js';
import type { AgentLogs, LogEntry, RunLogs } from '../../../workflow/logs/schemas.js';
import { fit, padded, WIDTH, wrap } from '../../output/layout.js';
import { type Line, toned } from '../../output/lines.js';
import { elapsed, LOG_REMARKS, tell, timeText } from './log-words.js';
import { shortName, statusSpan } from './parts.js';

const TIME_WIDTH = 6;
const TAG_WIDTH = 8;
const NAME_WIDTH = 24;

/** The whole text, indented past the tags, so that nothing an agent writes can pass for an entry. */
function entryLines(entry: LogEntry, startedAt: string): Line[] {
  const { tag, tone, text } = tell(entry);
  const indent = TIME_WIDTH + 1 + TAG_WIDTH;
  const [first = '', ...rest] = wrapAnsi(plain(text).replaceAll('\t', '  '), WIDTH - indent, {
    hard: true,
    trim: false,
  }).split('\n');
  const time = toned('dim', elapsed(startedAt, entry.at).padStart(TIME_WIDTH));
  return [
    [time, ' ', toned(tone, tag.padEnd(TAG_WIDTH)), first.trimEnd()],
    ...rest.map((line) => (' '.repeat(indent) + line).trimEnd()),
  ];
}

const titleOf = (agent: Pick<AgentLogs, 'call' | 'label' | 'adapter'>): string =>
  `${shortName(agent, 48)} (${agent.adapter})`;

const remarkLines = (remark?: string): Line[] => (remark ? [toned('warn', `  ${remark}`)] : []);

export function renderAgentLogs(agent: AgentLogs): Line[] {
  const { status, error, attempts } = agent;
  const last = attempts.at(-1)?.entries?.at(-1);
  const repeated = last?.type === 'result' && last.error?.message === error?.message;
  return [
    [toned('bold', titleOf(agent)), ': ', statusSpan(status)],
    ...attempts.flatMap(({ attempt, startedAt, log, entries = [] }) => [
      toned('dim', `  Attempt ${attempt} of ${attempts.length}, ${timeText(startedAt)}`),
      ...remarkLines(LOG_REMARKS[log]),
      ...entries.flatMap((entry) => entryLines(entry, startedAt)),
    ]),
    ...(attempts.length === 0 ? ['  It has not been started.'] : []),
    ...(error && !repeated ? wrap(`${error.code}: ${error.message}`, '  ') : []),
  ];
}

/** Renders news in full, under a heading whenever they are of another attempt than the last. */
export function createFullView(): (news: LogNews) => Line[] {
  let current: string | undefined;
  return ({ agent, attempt, startedAt, entries }) => {
    const title = `${titleOf(agent)}, attempt ${attempt}`;
    const heading = title === current ? [] : [...(current ? [''] : []), toned('bold', title)];
    current = title;
    return [...heading, ...entries.flatMap((entry) => entryLines(entry, startedAt))];
  };
}

/** One line for each entry, since the entries of many agents come mixed. */
export function renderBriefly({ agent, attempt, entries }: LogNews): Line[] {
  const name = padded(shortName(agent, NAME_WIDTH), NAME_WIDTH);
  return entries.map((entry) => {
    const { tag, tone, text } = tell(entry);
    const again = entry.type === 'prompt' && attempt > 1 ? `(attempt ${attempt}) ` : '';
    const rest = fit(again + text, WIDTH - NAME_WIDTH - 1 - TAG_WIDTH);
    return [name, ' ', toned(tone, tag.padEnd(TAG_WIDTH)), rest];
  });
}

/** What following could not show: how things stand, and which logs are not as harn wrote them. */
export function renderFollowEnd({ runId, status, agents }: RunLogs, brief: boolean): Line[] {
  const remarks = new Map<string, string[]>();
  for (const { call, attempts, error } of agents) {
    const said = attempts.map(({ log }) => LOG_REMARKS[log]);
    if (attempts.length === 0 && error) said.push(`Never started: ${error.message}`);
    for (const remark of new Set(said))
      if (remark) remarks.set(remark, [...(remarks.get(remark) ?? []), `#${call}`]);
  }
  return [
    '',
    ...[...remarks].flatMap(([remark, calls]) => wrap(`${fit(calls.join(', '), 40)}: ${remark}`)),
    [`Run ${runId}: `, statusSpan(status)],
    ...(brief ? [`See one agent in full with: harn workflow logs ${runId} <agent>`] : []),
  ];
}
