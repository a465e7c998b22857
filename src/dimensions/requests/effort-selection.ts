import { unsupported } from '../../records/observation.js';
import { judge } from '../../scenario/evidence.js';
import { type Definition, withOwnScenario } from '../shared/definition.js';

export const effortSelection: Definition<'effortSelection'> = withOwnScenario({
  name: 'effortSelection',
  group: 'Requests',
  meaning: 'A turn can name its reasoning effort',
  evidence: 'Two turns carry two different levels, as asked',
  // Two levels, since one could be the default.
  async run({ runTurn, adapter }) {
    const { effortValues } = adapter.profile;
    const common = ['low', 'high'].filter((level) => effortValues.includes(level));
    const levels = common.length === 2 ? common : effortValues.slice(0, 2);
    if (levels.length < 2) return unsupported('The adapter offers no two levels to choose between.');
    for (const effort of levels) {
      const turn = await runTurn(() => ({ text: 'Done.' }), { step: `The turn at effort ${effort}`, effort });
      const sent = turn.requests.at(-1)?.effort;
      if (sent !== effort)
        return judge(turn, [false, `Asked for ${effort}; the request carried ${sent ?? 'none'}.`]);
    }
    return { observed: 'supported' };
  },
});
