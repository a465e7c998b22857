import { existsSync } from 'node:fs';
import { HarnError } from '../../errors/harn-error.js';
import { suggest } from '../../errors/suggest.js';
import { digestOfBytes } from '../../store/digest.js';
import { readBytes } from '../../text/read-text.js';
import type { AgentState, AttemptState } from '../journal/agent-state.js';
import type { Fault } from '../journal/entries.js';
import type { RunState } from '../journal/state.js';
import type { RunFolder } from '../run-folder.js';
import { logPath, logsFolder, MAX_LOG_BYTES } from './log-file.js';
import { type AgentLogs, type AttemptLog, files, type LogEntry } from './schemas.js';

/** The agents that a number or a label names, or with neither all of them. */
export function agentsNamed({ agents }: RunState, name?: string): AgentState[] {
  const all = [...agents.values()];
  if (name === undefined) return all;
  const numbered = /^#?\d+$/.test(name) && agents.get(Number(name.replace('#', '')));
  return numbered ? [numbered] : all.filter(({ facts }) => facts.label === name);
}

export function unknownAgent({ runId }: RunFolder, { agents }: RunState, name: string): HarnError {
  const labels = [...new Set([...agents.values()].flatMap(({ facts }) => facts.label ?? []))];
  const near = labels.length > 0 && labels.length <= 20 && !/^#?\d+$/.test(name);
  return new HarnError('usage', `The run ${runId} has no agent "${name}".`, {
    hint: near ? suggest(name, labels) : `Give a number or a label from: harn workflow show ${runId}`,
  });
}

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
  return lines.flatMap((line) => {
    try {
      return files['workflow-log'].parse(JSON.parse(line));
    } catch {
      return [];
    }
  });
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
