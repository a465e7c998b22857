import { loadPayload } from '../journal/payload.js';
import { lastLeg, type RunState } from '../journal/state.js';
import type { RunFolder } from '../run-folder.js';
import type { FailedCheck } from '../schemas.js';
import { lastFailures } from './acceptance.js';

const MAX_LINES = 30;
const MAX_CHARACTERS = 4000;

/** The checks whose latest run failed, each with the end of what it printed. */
export function failedChecksOf(folder: RunFolder, state: RunState): Promise<FailedCheck[]> {
  return Promise.all(
    lastFailures(lastLeg(state).evidence).map(async ({ label, exitCode, timedOut, advisory, output }) => {
      // A run may be passed on without its blobs, and can still be shown.
      const text = output && (await loadPayload(folder, output).catch(() => undefined));
      const facts = { label, exitCode, timedOut, advisory };
      if (typeof text !== 'string') return facts;
      const whole = text.trimEnd();
      const end = whole.slice(-MAX_CHARACTERS).split('\n').slice(-MAX_LINES).join('\n').toWellFormed();
      return { ...facts, output: end, ...(end.length < whole.length && { isCut: true as const }) };
    }),
  );
}
