import { judge } from '../../scenario/evidence.js';
import { type CompactedTurn, compactedTurn, NO_SUMMARY } from '../shared/compacted-turn.js';
import type { Definition } from '../shared/definition.js';

export const compaction: Definition<'compaction', CompactedTurn> = {
  name: 'compaction',
  meaning: 'A conversation can be compacted on request',
  evidence: 'The next request holds the summary and not the old answer',
  scenario: compactedTurn,
  observe({ first, next, old, summary, signals }) {
    const request = next?.requests.at(-1);
    return judge(
      next ?? first,
      [signals, NO_SUMMARY],
      [request?.holds(summary), 'The next request does not hold the summary.'],
      [!request?.holds(old), 'The next request still holds the old conversation.'],
    );
  },
};
