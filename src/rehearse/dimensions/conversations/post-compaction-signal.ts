import { judge } from '../../scenario/evidence.js';
import { type CompactedTurn, compactedTurn, NO_SUMMARY } from '../shared/compacted-turn.js';
import type { Definition } from '../shared/definition.js';

export const postCompactionSignal: Definition<'postCompactionSignal', CompactedTurn> = {
  name: 'postCompactionSignal',
  meaning: 'harn learns that a compaction has ended',
  evidence: 'A signal comes after the summary is given',
  scenario: compactedTurn,
  observe: ({ first, signals }) =>
    judge(
      first,
      [signals, NO_SUMMARY],
      [signals?.after.includes('completed'), 'No signal came after the summary.'],
    ),
};
