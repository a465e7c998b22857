import * as z from 'zod';
import type { Failure, TurnErrorCode } from '../../sdk/index.js';
import { classify, fields } from '../../sdk/kit/index.js';

const { count, maybe, objectOf, text } = fields;

export const errorSchema = objectOf({
  message: text,
  additionalDetails: text,
  codexErrorInfo: maybe(z.union([z.string(), z.record(z.string(), objectOf({ httpStatusCode: count }))])),
});

const CODES = new Map<string | undefined, TurnErrorCode>([
  ['unauthorized', 'auth'],
  ['rateLimitExceeded', 'rate_limit'],
  ['usageLimitExceeded', 'usage_limit'],
  ['apiKeySpendLimitExceeded', 'usage_limit'],
  ['projectSpendLimitExceeded', 'usage_limit'],
  ['organizationSpendLimitExceeded', 'usage_limit'],
  ['contextWindowExceeded', 'context_overflow'],
  ['modelNotFound', 'model_not_found'],
  ['internalServerError', 'upstream'],
  ['serverOverloaded', 'upstream'],
  ['flexUnavailable', 'upstream'],
  ['policyCapacityUnavailable', 'upstream'],
  ['sessionBudgetExceeded', 'budget'],
  ['sandboxError', 'sandbox_unavailable'],
]);

/** Whether trying again cannot help. A proxy may forbid a WebSocket, and Codex then goes on over HTTPS. */
export const isDeadCredential = ({ code, message }: Failure): boolean =>
  code === 'auth' && !(/\b403\b/.test(message) && /\bwss?:\/\//.test(message));

/** The cause is a name, an object that holds an HTTP status, or on 0.144.6 often just the wording. */
export function failureOf(error: z.infer<typeof errorSchema>): Failure {
  const info = error?.codexErrorInfo;
  const message = [error?.message, error?.additionalDetails].filter(Boolean).join(': ') || 'The turn failed.';
  if (message.includes('invalid_json_schema')) return { code: 'vendor', message };
  const unsupported = /The '[^']+' model (is not supported|requires a newer version)[^"]*/.exec(message)?.[0];
  if (unsupported) return { code: 'model_not_found', message: unsupported };
  if (typeof info !== 'object') return { code: CODES.get(info) ?? classify(message), message };
  const [[name, detail] = []] = Object.entries(info);
  const code = classify(message, detail?.httpStatusCode);
  const unreachable =
    code === 'vendor' && !detail?.httpStatusCode && /Connection|Disconnected|Attempts/.test(name ?? '');
  return { code: unreachable ? 'upstream' : code, message };
}
