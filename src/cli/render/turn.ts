import { oneLine, toJson } from '../../base/text/plain.js';
import type { TurnEvent, TurnResult } from '../../sdk/index.js';
import type { Turn } from '../../turn/turn.js';
import { isInteractive, type Line, toned } from '../output/lines.js';
import { note, print, warn } from '../output/output.js';

/** Prints events as JSON Lines at the reader's pace, or else warnings and, on a terminal, what the agent does. */
export async function followTurn(turn: Turn, stream: boolean): Promise<void> {
  const warned = new Set<string>();
  for await (const event of turn.events) {
    if (stream) {
      // Nobody is left to hear the rest, so nothing more is spent on it.
      if (!(await print(`${toJson(event)}\n`))) turn.interrupt();
    } else if (event.type === 'warning' || event.type === 'notice') {
      const message = oneLine(event.message, 500) + (event.type === 'notice' ? ` [${event.code}]` : '');
      if (warned.size < 50 && warned.size < warned.add(message).size) warn(message);
    } else if (isInteractive(process.stderr)) {
      const activity = activityOf(event);
      if (activity) note(toned('dim', oneLine(activity, 79)));
    }
  }
}

function activityOf(event: TurnEvent): string | undefined {
  if (event.type === 'retry') return `Retrying: ${event.message}`;
  if (event.type === 'compaction') return `Compaction ${event.phase}`;
  if (event.type !== 'tool' || event.status === 'completed') return undefined;
  const [subject = ''] = typeof event.input === 'object' && event.input ? Object.values(event.input) : [];
  const what = event.subagent ? `subagent's ${event.kind}` : event.kind;
  return event.status === 'running' ? `${what}: ${String(subject)}` : `${what} ${event.status}`;
}

/** The answer alone, for stdout. A failure and, on a terminal, the spend go to stderr. */
export function renderTurn({ error, text, output, sessionId, costUsd, usage }: TurnResult): Line[] {
  const facts = [
    sessionId && `session ${sessionId}`,
    usage && `${usage.inputTokens} in, ${usage.outputTokens} out`,
    costUsd !== undefined && `$${costUsd.toFixed(4)}`,
  ].filter(Boolean);
  if (facts.length > 0 && isInteractive(process.stderr)) note(toned('dim', facts.join(' · ')));
  if (!error) return [output === undefined ? text.replace(/\n$/, '') : toJson(output)];
  note([toned('bad', `Failed (${error.code}): `), error.message]);
  return [];
}
