// Evidence, from one live turn: it ended well, the reply holds the word that was asked for, and the vendor reported
// a session id and what was spent.
import { observe, observeCost, SUPPORTED } from '../catalog/records/observation.js';
import type { Observations } from '../catalog/records/schemas.js';
import { type LiveTurn, wasUnreachable } from './live-turn.js';

/** No error message holds it by chance, as one would "ok" or "ready". */
const WORD = 'periwinkle';

export const PLAIN_PROMPT: string = `Reply with the single word ${WORD} and nothing else. Use no tools.`;

/** A refusal that quotes the prompt holds the word too, and does not answer. */
const QUOTED = new RegExp(`Reply\\W+with\\W+the\\W+single\\W+word\\W+${WORD}`, 'gi');

export type PlainOutcome =
  { observations: Observations } | { outcome: 'unreachable' | 'failed'; why: string };

export async function probePlainTurn(turn: LiveTurn): Promise<PlainOutcome> {
  const { result } = await turn({ prompt: PLAIN_PROMPT });
  if (result.error) {
    const why = `${result.error.code}: ${result.error.message}`;
    return { outcome: wasUnreachable(result) ? 'unreachable' : 'failed', why };
  }
  const reply = result.text.trim();
  if (/^\W*(\w+ )?error\b/i.test(reply)) return { outcome: 'failed', why: `The reply is an error: ${reply}` };
  if (reply && !reply.replace(QUOTED, '').toLowerCase().includes(WORD))
    return { outcome: 'failed', why: `The reply lacks the word that was asked for: ${reply}` };
  return {
    observations: {
      invocation: SUPPORTED,
      finalResult: observe(reply, 'The reply was empty.'),
      sessionId: observe(result.sessionId, 'No session id was reported.'),
      cost: observeCost(result),
    },
  };
}
