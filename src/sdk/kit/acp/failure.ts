import type { Failure, JsonRpcError, Step, TurnErrorCode } from '../../index.js';
import { classify } from '../classify.js';

const CODES: Record<number, TurnErrorCode> = { [-32000]: 'auth', [-32800]: 'interrupted' };

const STOPS: Record<string, Failure> = {
  cancelled: { code: 'interrupted', message: 'The agent cancelled the turn.' },
  max_turn_requests: { code: 'max_turns', message: 'The agent stopped at its own limit of model requests.' },
  max_tokens: {
    code: 'vendor',
    message: 'The agent stopped at a token limit, so its answer may be cut off.',
  },
  refusal: { code: 'vendor', message: 'The model refused to go on.' },
};

export const failed = (code: TurnErrorCode, message: string): Step => ({
  outcome: { error: { code, message } },
});

/** Some agents use the model's HTTP status as the code, and some put the real cause in `data.details`. */
export function failureOf({ code = 0, message = 'No reason was given.', data }: JsonRpcError): Failure {
  const details = (data as { details?: unknown } | null | undefined)?.details;
  const said = typeof details === 'string' && !message.includes(details) ? `${message}: ${details}` : message;
  const status = [code, details, message].map((part) => /^[45]\d\d\b/.exec(String(part))?.[0]).find(Boolean);
  return { code: CODES[code] ?? classify(said, status ? Number(status) : undefined), message: said };
}

/** A request before the prompt has failed. */
export function rejected(method: string, error: JsonRpcError): Step {
  const { code, message } = failureOf(error);
  return failed(code, `The agent rejected ${method}: ${message}`);
}

/** Only `end_turn` is a success. `max_tokens` does not say which limit was reached, so the context's use decides. */
export function failureOfStop(reason: string | undefined, isContextFull: boolean): Failure | undefined {
  if (reason === 'end_turn') return undefined;
  if (reason === 'max_tokens' && isContextFull)
    return {
      code: 'context_overflow',
      message: 'The agent stopped at a token limit, with its context full.',
    };
  if (reason !== undefined && Object.hasOwn(STOPS, reason)) return STOPS[reason];
  const what = reason === undefined ? 'no stop reason' : `the unknown stop reason "${reason}"`;
  return { code: 'protocol', message: `The agent ended the prompt with ${what}.` };
}
