import type { TurnErrorCode } from '../index.js';

// Wording that says more than the status does: a spent quota is a 429 or a 400, and so on.
const BEFORE_STATUS: [RegExp, TurnErrorCode][] = [
  [/usage limit|hit your .{0,30}limit|insufficient.quota|quota exceeded|credit balance/i, 'usage_limit'],
  [
    /prompt is too long|context.(length|window)|too many tokens|input token count.{0,30} exceeds/i,
    'context_overflow',
  ],
  [/model.not.found|unknown model|cannot use this model/i, 'model_not_found'],
];

const WITHOUT_STATUS: [RegExp, TurnErrorCode][] = [
  [
    /not logged in|authentication (required|failed)|unauthori[sz]ed|invalid api key|api key not valid/i,
    'auth',
  ],
  [/rate.?limit|too many requests/i, 'rate_limit'],
  [
    /overloaded|connection (refused|reset|failed)|ECONN|stream disconnected|error sending request|unable to connect|fetch failed/i,
    'upstream',
  ],
];

/** The error code for a failed model request, from its HTTP status if known, and its wording. */
export function classify(message: string, httpStatus?: number): TurnErrorCode {
  const text = message.slice(0, 4000);
  const byWording = (rules: typeof BEFORE_STATUS): TurnErrorCode | undefined =>
    rules.find(([pattern]) => pattern.test(text))?.[1];
  const status = httpStatus ?? Number(/\b(?:status|HTTP|API Error):? ([45]\d\d)\b/i.exec(text)?.[1]);
  return byWording(BEFORE_STATUS) ?? byStatus(status, text) ?? byWording(WITHOUT_STATUS) ?? 'vendor';
}

function byStatus(status: number, text: string): TurnErrorCode | undefined {
  if (status === 401 || status === 403) return 'auth';
  if (status === 402) return 'usage_limit';
  if (status === 404 && /model/i.test(text)) return 'model_not_found';
  if (status === 429) return 'rate_limit';
  return status === 408 || status >= 500 ? 'upstream' : undefined;
}
