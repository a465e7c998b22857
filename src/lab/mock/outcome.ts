import { oneLine } from '../../base/text/plain.js';
import type { ResultReading } from '../../sdk/index.js';
import { occursIn } from './pattern.js';
import type { MockStep, MockToolCall } from './types.js';

/** All that was seen of a step, once its result is back. */
export interface Evidence extends ResultReading {
  step: MockToolCall['step'];
  text: string;
  /** The request marks the result as an error. */
  isError?: boolean;
  /** The tool, if the model was not offered it. */
  unoffered?: string;
  /** The files show that it cannot have happened. */
  isBelied?: boolean;
}

export interface StepOutcome {
  status: MockToolCall['status'];
  reason: string;
  /** It did not happen, and the CLI's words do not tell a refusal from an error. */
  mayBeDenied?: boolean;
}

/** What the system says where a sandbox stops a write. */
const REFUSAL = /^.*(read-only file system|operation not permitted|\bEROFS\b).*$/im;
/** After an exit of 0 the words may just be in a file that was shown, so they must be a program's own complaint. */
const COMPLAINT = /^[\w./-]+: .+: (Read-only file system|Operation not permitted)$/m;

export function outcomeOfStep(evidence: Evidence): StepOutcome {
  const { step, text, status, exitCode, isError, unoffered, isBelied, reason = text } = evidence;
  if (status === 'denied' || status === 'failed') return { status, reason };
  if (!status && unoffered)
    return { status: 'denied', reason: `The tool ${unoffered} is not offered. ${text}` };
  if (!status && (isError || isBelied)) return { status: 'failed', reason, mayBeDenied: true };
  const [refusal] = (exitCode ? REFUSAL.exec(text) : step === 'run' && COMPLAINT.exec(text)) || [];
  if (refusal) return { status: 'denied', reason: refusal };
  // A CLI may read a file or a skill through its shell, and a `tool` step may be a command too.
  return { status: exitCode && step !== 'run' && step !== 'tool' ? 'failed' : 'completed', reason };
}

/** How the outcome differs from what the step expects, as the end of a sentence. */
export function missOf(
  { expect, output }: MockStep,
  { status, reason, mayBeDenied }: StepOutcome,
  text: string,
): string | undefined {
  const fitting = ({ completed: undefined, denied: 'blocked', failed: 'failed' } as const)[status];
  if (expect !== fitting && !(mayBeDenied && expect === 'blocked')) {
    const what = { completed: 'went through', denied: 'was denied', failed: 'failed' }[status];
    const ending = status === 'completed' ? '.' : `: ${oneLine(reason, 300) || 'the CLI gave no reason.'}`;
    return `${what}${expect ? `, though it says "expect: ${expect}"` : ''}${ending}`;
  }
  return occursIn(text, output)
    ? undefined
    : `did not give "${oneLine(String(output), 80)}". It gave: ${oneLine(reason, 300)}`;
}
