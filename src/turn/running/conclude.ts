import { tryParse } from '../../base/text/json-object.js';
import { oneLine } from '../../base/text/plain.js';
import type { Failure, Outcome, Profile, TurnErrorCode, TurnResult } from '../../sdk/index.js';
import { classify } from '../../sdk/kit/classify.js';
import type { Validator } from '../options/output-schema.js';
import type { Exchange } from './exchange.js';
import { type ProcessFate, settleCalls } from './settle-calls.js';

const RETRYABLE: readonly TurnErrorCode[] = ['rate_limit', 'upstream', 'stalled'];

export interface TurnEnd {
  /** Why the host stopped the turn, if it did. That outranks whatever the vendor says afterwards. */
  stoppedBy?: Failure & { retryable?: boolean };
  /** Absent in a replay, which has no process, and whose result is part of each stored record's digest. */
  process?: ProcessFate;
  exitCode?: number;
  signal?: string;
  stderr: string;
  durationMs: number;
}

/** The result of a turn whose process has ended. */
export function conclude(
  profile: Profile,
  exchange: Exchange,
  ending: TurnEnd,
  validate?: Validator,
): TurnResult {
  if (!ending.stoppedBy) exchange.finish(ending.exitCode, ending.stderr);
  const outcome = exchange.outcome();
  if (outcome && !ending.stoppedBy) warnOfEmptyAnswer(outcome, exchange);
  if (ending.process)
    settleCalls(exchange, ending.process, Boolean(outcome && !outcome.error && !ending.stoppedBy));
  const { text: lastMessage, ...totals } = exchange.totals();
  const text = outcome?.text ?? lastMessage;
  let failure: Failure | undefined =
    ending.stoppedBy ?? (outcome ? outcome.error : unfinished(profile, exchange.noise(), ending));

  let structured: { output?: unknown } = {};
  if (validate && !failure) {
    const output = outcome?.output ?? jsonIn(text);
    const fault = output === undefined ? 'it is not JSON' : validate(output);
    if (fault) failure = { code: 'schema', message: `The answer does not fit the schema: ${fault}.` };
    else structured = { output };
  }
  const result = {
    ok: !failure,
    adapter: profile.id,
    text,
    ...structured,
    ...totals,
    durationMs: ending.durationMs,
  };
  if (!failure) return result;
  const message = oneLine(failure.message, 1000) + (failure.code === 'auth' ? ` (${profile.loginHint})` : '');
  const retryable = ending.stoppedBy?.retryable ?? RETRYABLE.includes(failure.code);
  return { ...result, error: { code: failure.code, message, retryable } };
}

/** For any adapter. One that knows why the answer is missing has already said so. */
function warnOfEmptyAnswer({ error, output, text: given }: Outcome, exchange: Exchange): void {
  const { text, warnings } = exchange.totals();
  const isEmpty = !error && output === undefined && (given ?? text).trim() === '';
  if (isEmpty && !warnings.some((warning) => /\banswer\b/.test(warning)))
    exchange.warn('The answer is empty.');
}

/** With no terminal event there is no success, whatever the exit code. */
function unfinished({ binary }: Profile, noise: string, { exitCode, signal, stderr }: TurnEnd): Failure {
  const said = `${noise}\n${stderr}`.trim();
  // The cause of a crash is at the end of its output, or on a line that says so.
  const excerpt = oneLine(/^\s*(?:error|fatal)\b.*/ims.exec(said)?.[0] ?? lastWords(said, 600), 600);
  const how = signal ? `was ended by ${signal}` : `exited with code ${exitCode}`;
  const code = classify(excerpt);
  return {
    code: code === 'vendor' && exitCode === 0 ? 'protocol' : code,
    message: `${binary} ${how} before it gave a result${excerpt ? `: ${excerpt}` : '.'}`,
  };
}

const jsonIn = (text: string): unknown => tryParse(text.trim().replace(/^```(?:json)?\n(.*)\n```$/s, '$1'));

/** Starts at a word, since half a path or a token can no longer be recognised and hidden. */
function lastWords(text: string, length: number): string {
  return text.length > length ? text.slice(-length).replace(/^\S*\s/, '') : text;
}
