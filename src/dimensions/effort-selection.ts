// Evidence: two turns carry two different levels, as asked. One could be the default.
import { unsupported } from '../records/observation.js';
import { judge, scenario } from '../scenario/scenario.js';

export const effortSelection = scenario('effortSelection', async ({ play, adapter }) => {
  const { effortValues } = adapter.profile;
  const common = ['low', 'high'].filter((level) => effortValues.includes(level));
  const levels = common.length === 2 ? common : effortValues.slice(0, 2);
  if (levels.length < 2) return unsupported('The adapter offers no two levels to choose between.');
  for (const effort of levels) {
    const take = await play(() => ({ text: 'Done.' }), { effort });
    const sent = take.requests.at(-1)?.effort;
    if (sent !== effort)
      return judge(take, [false, `Asked for ${effort}; the request carried ${sent ?? 'none'}.`]);
  }
  return { observed: 'supported' };
});
