import { counted } from '../../base/text/counted.js';
import type { MockReport } from '../../lab/mock/schemas.js';
import { faultsOf } from '../../lab/mock/start.js';
import { wrap } from '../output/layout.js';
import { type Line, toned } from '../output/lines.js';

export function renderMock(report: MockReport): Line[] {
  const { ok, requests, toolCalls, exitCode, signal, warnings } = report;
  const ending = signal ? `${signal} ended the command` : `the command exited ${exitCode}`;
  const faults = faultsOf(report, requests);
  const hasDenial = toolCalls.some(
    ({ status, fault }) => status === 'denied' && fault?.includes(' was denied: '),
  );
  // A loop meets the same fault each time round.
  const remarks = [
    ...new Set(faults),
    ...warnings,
    ...(hasDenial
      ? ['Allow the step in your automation. If the denial is meant, add "expect: blocked" to the step.']
      : []),
  ];
  return [
    [
      toned(ok ? 'good' : 'bad', 'Scripted model'),
      `: ${counted(requests, 'request')}, ${counted(toolCalls.length, 'tool call')}; ${ending}.`,
    ],
    ...remarks.flatMap((remark) => wrap(remark, '  - ', '    ')),
  ];
}
