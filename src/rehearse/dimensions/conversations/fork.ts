import { nonce } from '../../../lab/model/nonce.js';
import { failed, inconclusive, judge } from '../../scenario/evidence.js';
import type { Definition } from '../shared/definition.js';
import { NO_SESSION, type StoredTurn, storedTurn } from '../shared/stored-turn.js';

export const fork: Definition<'fork', StoredTurn> = {
  name: 'fork',
  meaning: 'A conversation can go on in a copy',
  evidence: 'The fork holds the past, and the original does not hold the fork',
  scenario: storedTurn,
  needs: 'fork',
  async observe({ first, earlier, revisit }, { runTurn }) {
    const { sessionId } = first.result;
    if (!sessionId) return failed(NO_SESSION, first);
    const aside = nonce();
    const forked = await runTurn(() => ({ text: 'Noted.' }), {
      label: 'The fork',
      prompt: `Also remember ${aside}.`,
      resume: sessionId,
      fork: true,
    });
    if (!forked.result.ok || !forked.sent(earlier)) return failed('The fork does not hold the past.', forked);

    const original = (await revisit()).requests.at(-1);
    if (!original?.holds(earlier)) throw inconclusive('The original could not be resumed.');
    return judge(
      undefined,
      [!original.holds(aside), "The original holds the fork's prompt."],
      [(forked.result.sessionId ?? sessionId) !== sessionId, 'The fork has no session id of its own.'],
    );
  },
};
