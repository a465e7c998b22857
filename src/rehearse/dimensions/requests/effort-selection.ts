import { HarnError } from '../../../base/errors/harn-error.js';
import { judge } from '../../scenario/evidence.js';
import type { Definition } from '../shared/definition.js';
import { withTrials } from '../shared/shared-turns.js';

export const effortSelection: Definition<'effortSelection'> = withTrials({
  name: 'effortSelection',
  meaning: 'A turn can name its reasoning effort',
  evidence: 'Two turns carry two different levels, as asked',
  needs: 'effort',
  // Two levels, since one could be the default.
  trials({ adapter }) {
    const { effortValues } = adapter.profile;
    const common = ['low', 'high'].filter((level) => effortValues.includes(level));
    const levels = common.length === 2 ? common : effortValues.slice(0, 2);
    if (levels.length < 2)
      throw new HarnError('unsupported', 'The adapter offers no two levels to choose between.');
    return levels.map((effort, at) => ({
      apart: at > 0,
      options: { label: `The turn at effort ${effort}`, effort },
      judge(turn) {
        const sent = turn.requests.at(-1)?.effort;
        return judge(turn, [sent === effort, `Asked for ${effort}; the request carried ${sent ?? 'none'}.`]);
      },
    }));
  },
});
