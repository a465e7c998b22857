import { short } from '../../../base/git/repository.js';
import { blobPath } from '../../../base/store/blobs.js';
import { labelOf } from '../../../gate/run/run-check.js';
import type { TraceEntry, TraceReport, Verification } from '../../../gate/schemas.js';
import { blobFolderOf } from '../../../gate/trace/trace.js';
import { formatDuration, shownPath, wrap } from '../../output/layout.js';
import { type Line, toned } from '../../output/lines.js';
import { outcomeOf, outputLines, renderSubject, renderVerdict } from './report.js';

export function renderVerification({
  problem,
  tracePath,
  keyId,
  passed,
  revision = '',
}: Verification): Line[] {
  if (!problem) {
    return [
      [toned('good', 'Valid: '), `the trace is whole, and sealed by the key ${keyId}.`],
      [
        'The gate ',
        passed ? toned('good', 'passed') : toned('bad', 'blocked'),
        ` commit ${short(revision)}.`,
      ],
    ];
  }
  const foreign = problem.code === 'foreign_key';
  return [
    [toned('bad', foreign ? 'Not verified: ' : 'Not valid: '), `${shownPath(tracePath)}:${problem.line}`],
    ...wrap(`${problem.code}: ${problem.message}.`, '  '),
    ...(foreign ? ['Pass --key with the line that "harn key" prints on the machine that made it.'] : []),
  ];
}

export function renderTrace(report: TraceReport): Line[] {
  const entries = report.entries.flatMap((entry) => renderEntry(entry, report.tracePath));
  return [...entries, ...(entries.length > 0 ? [''] : []), ...renderVerification(report)];
}

function renderEntry(entry: TraceEntry, tracePath: string): Line[] {
  if (entry.type === 'start') return [...renderSubject(entry), `Started ${entry.startedAt}`];
  if (entry.type === 'verdict') {
    const warnings = entry.warnings.flatMap((warning) => ['', ...wrap(`Warning: ${warning}`, '', '  ')]);
    return [...warnings, ...renderVerdict(entry)];
  }
  const { output } = entry;
  const stored = (): Line[] => [
    `  ${output.bytes} bytes of output are in:`,
    `  ${shownPath(blobPath(blobFolderOf(tracePath), output))}`,
  ];
  return [
    '',
    [
      toned('bold', `${labelOf(entry)}: `),
      outcomeOf(entry),
      toned('dim', ` in ${formatDuration(entry.durationMs)}`),
    ],
    `  $ ${entry.command}`,
    ...(output.text === undefined ? stored() : outputLines(output.text)),
  ];
}
