import { counted } from '../../../base/text/counted.js';
import type { PruneReport, StopReport } from '../../../workflow/operate/schemas.js';
import { table, wrap } from '../../output/layout.js';
import { type Line, toned } from '../../output/lines.js';
import { resumeHint } from './approvals.js';
import { joined, statusSpan } from './parts.js';

const MAX_ROWS = 10;

const STOPS: Record<StopReport['how'], string> = {
  asked: 'The run has ended',
  killed: 'The run did not respond, and was killed',
  leftovers: 'Ended what the dead run had left running',
};

export const renderStop = ({ status, script, how, ...run }: StopReport): Line[] => [
  [`${STOPS[how]}. Its status is `, statusSpan(status), '.'],
  ...(status === 'succeeded' ? [] : resumeHint(run, script)),
];

const REASONS: Record<NonNullable<PruneReport['runs'][number]['reason']>, string> = {
  live: 'It is live.',
  waiting: 'It waits for an answer or a resume.',
  worktree: '',
  unreadable: 'It cannot be read.',
  failed: 'It could not be removed.',
  resumable: 'It can be resumed. Name it, or add --resumable.',
  newest: '',
  recent: '',
};

export function renderPrune({ dryRun, runs, branches }: PruneReport): Line[] {
  // A dry run is read to find out what would go, so it leaves nothing out.
  const part = (title: string, rows: Line[][]): Line[] => {
    const shown = dryRun ? rows : rows.slice(0, MAX_ROWS);
    const more = rows.length > shown.length ? [`  and ${rows.length - shown.length} more`] : [];
    return rows.length === 0
      ? []
      : [toned('bold', title), ...table(shown.map((row) => ['', ...row])), ...more, ''];
  };
  const [goneRuns, keptRuns] = [
    runs.filter(({ removed }) => removed),
    runs.filter(({ removed }) => !removed),
  ];
  const [gone, kept] = [
    branches.filter(({ removed }) => removed),
    branches.filter(({ removed }) => !removed),
  ];
  const branchRow = ({ state, branch, message }: (typeof branches)[number]): Line[] => [
    state.replace('_', ' '),
    joined(branch, message),
  ];
  const byFlag = keptRuns.filter(({ reason }) => reason === 'newest' || reason === 'recent');
  const spare = kept.filter(({ state }) => state === 'merged' || state === 'empty');
  const [remove, keep] = dryRun ? ['Would remove', 'Would keep'] : ['Removed', 'Kept'];
  const tally = (someRuns: unknown[], someBranches: unknown[]): string =>
    counted(someRuns.length, 'run') +
    (branches.length > 0 ? ` and ${counted(someBranches.length, 'branch', 'branches')}` : '');
  return [
    ...part(
      `${remove} runs`,
      goneRuns.map(({ runId, status }) => [runId, statusSpan(status)]),
    ),
    ...part(`${remove} branches`, gone.map(branchRow)),
    ...part(
      `${keep} runs`,
      keptRuns
        .filter((run) => !byFlag.includes(run))
        .map(({ runId, reason = 'live', message = '' }) => [runId, `${REASONS[reason]} ${message}`.trim()]),
    ),
    ...part(`${keep} branches`, kept.map(branchRow)),
    ...wrap(
      `${remove} ${tally(goneRuns, gone)}. ${keep} ${tally(keptRuns, kept)}.` +
        (byFlag.length > 0 ? ` Of those runs, --keep or --older-than spared ${byFlag.length}.` : '') +
        (spare.length > 0 ? ' Add --branches to remove the merged and empty ones.' : ''),
    ),
  ];
}
