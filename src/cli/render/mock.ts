import { counted } from '../../base/text/counted.js';
import type { MockReport } from '../../lab/mock/schemas.js';
import { faultsOf } from '../../lab/mock/start.js';
import { wrap } from '../output/layout.js';
import { type Line, toned } from '../output/lines.js';

export function renderMock(report: MockReport): Line[] {
  const { ok, requests, toolCalls, exitCode, signal, unusedReplies } = report;
  const ending = signal ? `${signal} ended the command` : `the command exited ${exitCode}`;
  const unused = unusedReplies.map((index) => index + 1).join(', ');
  const remarks = [
    ...faultsOf(report, requests),
    ...(unused && requests > 0 ? [`Replies never played: ${unused}.`] : []),
  ];
  return [
    [
      toned(ok ? 'good' : 'bad', 'Scripted model'),
      `: ${counted(requests, 'request')}, ${counted(toolCalls.length, 'tool call')}; ${ending}.`,
    ],
    ...remarks.flatMap((remark) => wrap(remark, '  - ', '    ')),
  ];
}
