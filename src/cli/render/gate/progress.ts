import type { PlannedCheck } from '../../../gate/run/plan.js';
import { labelOf } from '../../../gate/run/run-check.js';
import { oneLine } from '../../../text/plain.js';
import { formatDuration } from '../../output/layout.js';
import { toned } from '../../output/lines.js';
import { showProgress } from '../../output/progress.js';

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
