import type { PlannedCheck } from '../../gate/plan.js';
import { labelOf } from '../../gate/run-check.js';
import { oneLine } from '../../text/plain.js';
import { formatDuration } from '../layout.js';
import { toned } from '../lines.js';
import { showProgress } from '../progress.js';

export function showGateProgress(): { onCheck(check: PlannedCheck): void; stop(): void } {
  let [doing, since] = ['Making a clean checkout', Date.now()];
  const { stop } = showProgress(() => [[doing, toned('dim', `  ${formatDuration(Date.now() - since)}`)]]);
  return {
    onCheck(check) {
      [doing, since] = [oneLine(`Running ${labelOf(check)}: ${check.command}`, 64), Date.now()];
    },
    stop,
  };
}
