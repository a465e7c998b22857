import type { Failure, Outcome, TurnErrorCode } from '../../sdk/index.js';
import { classify } from '../../sdk/kit/index.js';
import type { Of } from './messages.js';

/** What came before a `result` and bears on its meaning. */
export interface Clues {
  /** The `error` of the last synthetic assistant message. */
  apiError?: string;
  /** A subscription's limit was reported as reached. */
  limitReached?: boolean;
  /** The prompt was a command, which Claude Code may answer by itself. */
  isCommand?: boolean;
}

const CODES = new Map<string | undefined, TurnErrorCode>([
  ['error_max_turns', 'max_turns'],
  ['error_max_budget_usd', 'budget'],
  ['error_max_structured_output_retries', 'schema'],
  ['prompt_too_long', 'context_overflow'],
  ['aborted_tools', 'interrupted'],
  ['aborted_streaming', 'interrupted'],
  ['authentication_failed', 'auth'],
  ['oauth_org_not_allowed', 'auth'],
  ['account_on_hold', 'auth'],
  ['verification_required', 'auth'],
  ['cloud_credential_error', 'auth'],
  ['blocking_limit', 'context_overflow'],
  ['five_hour_line_reached', 'usage_limit'],
  ['overloaded', 'upstream'],
  ['billing_error', 'usage_limit'],
  ['model_not_found', 'model_not_found'],
  ['rate_limit', 'rate_limit'],
  ['server_error', 'upstream'],
]);

export function outcomeOf(result: Of<'result'>, clues: Clues): Outcome {
  // API failures come as `subtype: "success"` with `is_error`, and a cut-off reply as a plain success.
  const cutOff = result.terminal_reason?.startsWith('aborted');
  if (result.is_error || cutOff || result.subtype?.startsWith('error'))
    return { error: failureOf(result, clues) };
  if (result.subtype !== 'success' || result.is_error === undefined || result.result === undefined) {
    return {
      error: { code: 'protocol', message: "Claude Code's result lacks subtype, is_error or result." },
    };
  }
  if (result.num_turns === 0 && !clues.isCommand) {
    return { error: { code: 'vendor', message: `The prompt never reached the model. ${result.result}` } };
  }
  return { text: result.result, output: result.structured_output };
}

function failureOf(result: Of<'result'>, { apiError, limitReached }: Clues): Failure {
  const message = result.errors.join('; ') || result.result || `Claude Code ended with ${result.subtype}.`;
  if (/sandbox.{0,40}unavailable/i.test(message)) return { code: 'sandbox_unavailable', message };
  const named = CODES.get(result.subtype) ?? CODES.get(result.terminal_reason) ?? CODES.get(apiError);
  // A passing 429 can say "not your usage limit", and Vertex calls its limit for one minute a quota.
  const worded = classify(
    message.replace(/not your usage limit|quota exceeded for/gi, ''),
    result.api_error_status,
  );
  if (named === 'rate_limit' && (limitReached || worded === 'usage_limit'))
    return { code: 'usage_limit', message };
  const isApiFault = worded === 'vendor' && apiError === 'unknown' && /malformed response/.test(message);
  return { code: named ?? (isApiFault ? 'upstream' : worded), message };
}
