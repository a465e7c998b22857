import { existsSync } from 'node:fs';
import { HarnError } from '../../base/errors/harn-error.js';
import { suggest } from '../../base/errors/suggest.js';
import { digestOfBytes } from '../../base/store/digest.js';
import { tryParse } from '../../base/text/json-object.js';
import { readBytes } from '../../base/text/read-text.js';
import type { AgentState, AttemptState } from '../journal/agent-state.js';
import type { Fault } from '../journal/entries.js';
import type { RunState } from '../journal/state.js';
import type { RunFolder } from '../run-folder.js';
import { logPath, logsFolder, MAX_LOG_BYTES } from './log-file.js';
import { type AgentLogs, type AttemptLog, files, type LogEntry } from './schemas.js';

const MAX_REPORT_BYTES = 100 * 1024 * 1024;

/** The agents that a number or a label names, or with neither all of them. */
export function agentsNamed({ agents }: RunState, name?: string): AgentState[] {
  const all = [...agents.values()];
  if (name === undefined) return all;
  const numbered = /^#?\d+$/.test(name) && agents.get(Number(name.replace('#', '')));
  return numbered ? [numbered] : all.filter(({ facts }) => facts.label === name);
}

export function requireAgents({ runId }: RunFolder, state: RunState, name?: string): AgentState[] {
  const named = agentsNamed(state, name);
  if (name === undefined || named.length > 0) return named;
  const labels = [...new Set([...state.agents.values()].flatMap(({ facts }) => facts.label ?? []))];
  const near = labels.length > 0 && labels.length <= 20 && !/^#?\d+$/.test(name);
  throw new HarnError('usage', `The run ${runId} has no agent "${name}".`, {
    hint: near ? suggest(name, labels) : `Give a number or a label from: harn workflow show ${runId}`,
  });
}

const sizeOf = ({ attempts }: AgentState): number =>
  attempts.reduce((sum, { log }) => sum + (log?.bytes ?? 0), 0);

/** One JSON object has to be built in memory. */
export function requireModestLogs({ runId }: RunFolder, agents: AgentState[]): void {
  if (agents.reduce((sum, agent) => sum + sizeOf(agent), 0) <= MAX_REPORT_BYTES) return;
  throw new HarnError('limit', `These logs of ${runId} are too large for one JSON object.`, {
    hint: 'Name one agent, or add --follow to get JSON Lines.',
  });
}

/** Every agent, with as many logs as fit into `maxBytes`. Those of agents that did not succeed come first. */
export async function readLogsWithin(
  folder: RunFolder,
  state: RunState,
  maxBytes: number,
): Promise<AgentLogs[]> {
  const rank = ({ facts }: AgentState): number => Number(facts.status === 'succeeded');
  const all: AgentLogs[] = [];
  let room = maxBytes;
  for (const agent of agentsNamed(state).sort((a, b) => rank(a) - rank(b))) {
    const logs = await readAgentLogs(folder, agent);
    const { length } = JSON.stringify(logs.attempts);
    all.push(length <= room ? logs : withoutEntries(logs));
    if (length <= room) room -= length;
  }
  return all;
}

export const withoutEntries = (logs: AgentLogs): AgentLogs => ({
  ...logs,
  attempts: logs.attempts.map(({ entries: _, ...attempt }) => attempt),
});

/** An agent with the log of each attempt, checked against the journal's digest. */
export async function readAgentLogs(folder: RunFolder, agent: AgentState): Promise<AgentLogs> {
  const { call, label, adapter, status } = agent.facts;
  const attempts: AttemptLog[] = [];
  for (const attempt of agent.attempts) {
    const { log, content } = await readLog(folder, call, attempt);
    const { number, startedAt, endedAt } = attempt;
    attempts.push({ attempt: number, startedAt, endedAt, log, entries: parseLog(content) });
  }
  return { call, label, adapter, status, error: agent.error, attempts };
}

export async function readLog(
  folder: RunFolder,
  call: number,
  { number, logged, log }: AttemptState,
): Promise<{ log: AttemptLog['log']; content?: Buffer }> {
  if (!logged) return { log: 'none' };
  let content: Buffer | undefined;
  try {
    content = await readBytes(logPath(folder, call, number), 2 * MAX_LOG_BYTES);
  } catch (error) {
    // Too large or not a file, and so not what harn wrote.
    if (error instanceof HarnError && error.code !== 'io') return { log: 'changed' };
    throw error;
  }
  if (!log) return { log: 'unsealed', content };
  if (!content) return { log: 'missing' };
  return { log: digestOfBytes(content) === log.digest ? 'intact' : 'changed', content };
}

/** Passes over a line that is still being written, and entries of a kind that a later harn added. */
export function parseLog(content?: Buffer): LogEntry[] {
  const lines = content?.toString('utf8').split('\n').slice(0, -1) ?? [];
  return lines.flatMap((line) => files['workflow-log'].safeParse(tryParse(line)).data ?? []);
}

/** Logs hold prompts, so a run may be passed on without any. With some of them it may not. */
export async function checkLogs(
  folder: RunFolder,
  { agents }: RunState,
): Promise<{ logs?: 'checked' | 'absent'; problems: Fault[] }> {
  const sealed = [...agents].flatMap(([call, { attempts }]) =>
    attempts.filter(({ log }) => log).map((attempt) => ({ call, attempt })),
  );
  if (sealed.length === 0) return { problems: [] };
  if (!existsSync(logsFolder(folder))) return { logs: 'absent', problems: [] };
  const problems: Fault[] = [];
  for (const { call, attempt } of sealed) {
    const { log } = await readLog(folder, call, attempt);
    const fault = log === 'missing' ? 'is missing' : 'was changed';
    if (log !== 'intact')
      problems.push({ code: 'tampered', message: `${logPath(folder, call, attempt.number)} ${fault}.` });
  }
  return { logs: 'checked', problems };
}
