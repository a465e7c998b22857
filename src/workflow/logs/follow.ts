import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { lockHolder } from '../../base/store/lock.js';
import type { AgentState, AttemptState } from '../journal/agent-state.js';
import { type Reading, readJournal } from '../journal/journal.js';
import type { RunFolder } from '../run-folder.js';
import { logPath } from './log-file.js';
import { agentsNamed, parseLog, readLog } from './read.js';
import type { LogEntry } from './schemas.js';

const POLL_MS = 200;

/** What one attempt has added to its log. */
export interface LogNews {
  agent: AgentState['facts'];
  attempt: number;
  startedAt: string;
  entries: LogEntry[];
}

/** How far an attempt's log has been given out. */
interface Position {
  seq: number;
  stamp?: string;
  finished?: boolean;
}

/** Gives all that is in the logs, and then what is added, until the run is over or the numbered agent is. */
export async function* followLogs(folder: RunFolder, name?: string): AsyncGenerator<LogNews> {
  const positions = new Map<AttemptState, Position>();
  let reading: Reading | undefined;
  for (; ; await sleep(POLL_MS)) {
    // The lock is looked at first: a run that ends meanwhile has then written all of its logs.
    const live = lockHolder(folder.path);
    reading = await readJournal(folder, undefined, reading);
    const agents = agentsNamed(reading.state, name);
    for (const { facts, attempts } of agents) {
      for (const attempt of attempts) {
        const position = positions.get(attempt) ?? { seq: 0 };
        positions.set(attempt, position);
        const entries = await advance(folder, facts.call, attempt, position);
        if (entries.length > 0)
          yield { agent: facts, attempt: attempt.number, startedAt: attempt.startedAt, entries };
      }
    }
    // More agents may yet take a label, so only a number can be over before the run is.
    const [first] = agents;
    const numbered = name !== undefined && first?.facts.label !== name;
    const status = numbered && first?.facts.status;
    if (!live || status === 'succeeded' || status === 'failed') return;
  }
}

async function advance(
  folder: RunFolder,
  call: number,
  attempt: AttemptState,
  position: Position,
): Promise<LogEntry[]> {
  if (position.finished) return [];
  position.finished = attempt.endedAt !== undefined;
  const stats = statSync(logPath(folder, call, attempt.number), { throwIfNoEntry: false });
  const stamp = stats && `${stats.size} ${stats.mtimeMs}`;
  if (stamp === position.stamp) return [];
  position.stamp = stamp;
  // The file is read whole, since a log that has reached its limit is rewritten.
  const { content } = await readLog(folder, call, attempt);
  const entries = parseLog(content).filter(({ seq }) => seq > position.seq);
  position.seq = entries.at(-1)?.seq ?? position.seq;
  return entries;
}
