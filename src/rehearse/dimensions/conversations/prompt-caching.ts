import { partsOf } from '../../../lab/model/prompt-parts.js';
import type { ModelRequest } from '../../../lab/model/script.js';
import { WIRES } from '../../../lab/model/wire/index.js';
import type { Wire } from '../../../lab/model/wire/wire.js';
import { failed, inconclusive, judge } from '../../scenario/evidence.js';
import type { Definition } from '../shared/definition.js';
import { NO_SESSION, type StoredTurn, storedTurn } from '../shared/stored-turn.js';

/** What keeps the later request from using the cache that the earlier one filled, if anything does. */
function cacheBreak(wire: Wire, earlier: ModelRequest, later: ModelRequest): string | undefined {
  if (earlier.model !== later.model) return 'the model';
  if (earlier.cacheKey !== later.cacheKey) return 'the cache key';
  const parts = partsOf(wire, later.body);
  return partsOf(wire, earlier.body).find(({ text }, at) => text !== parts[at]?.text)?.path;
}

export const promptCaching: Definition<'promptCaching', StoredTurn> = {
  name: 'promptCaching',
  meaning: "Requests can use the provider's prompt cache",
  evidence: 'What the provider caches stays the same from one request to the next, and after a resume',
  scenario: storedTurn,
  needs: 'resume',
  async observe({ first, earlier, revisit }, { redirect }) {
    if (!first.result.sessionId) return failed(NO_SESSION, first);
    const { requests } = await revisit();
    const opening = first.requests.findLast(({ holds }) => holds(earlier));
    const [resumed, next] = [0, 1].map((round) =>
      requests.findLast(({ holds, toolResults }) => holds(earlier) && toolResults === round),
    );
    const wire = WIRES[redirect.protocol];
    // The control: compared the wrong way round, two requests must differ.
    if (!opening || !resumed || !next || !cacheBreak(wire, next, resumed))
      throw inconclusive('The conversation did not give three requests to compare.');
    const [within, across] = [cacheBreak(wire, resumed, next), cacheBreak(wire, opening, resumed)];
    return judge(
      undefined,
      [
        !wire.needsCacheMarkers ||
          [opening, resumed, next].every(({ cacheMarkers }) => cacheMarkers.length > 0),
        'A request marks nothing to be cached.',
      ],
      [!within, `From one request to the next, ${within} changed.`],
      [!across, `After a resume, ${across} changed.`],
    );
  },
};
