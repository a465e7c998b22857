import { judge } from '../../scenario/evidence.js';
import { type CompactedTurn, compactedTurn, NO_SUMMARY } from '../shared/compacted-turn.js';
import type { Definition } from '../shared/definition.js';

export const preCompactionSignal: Definition<'preCompactionSignal', CompactedTurn> = {
  name: 'preCompactionSignal',
  meaning: 'harn learns that a compaction is about to start',
  evidence: 'A signal comes before the summary is given',
  scenario: compactedTurn,
  observe: ({ first, signals }) =>
    judge(
      first,
      [signals, NO_SUMMARY],
      [signals?.before.includes('started'), 'No signal came before the summary.'],
    ),
};
