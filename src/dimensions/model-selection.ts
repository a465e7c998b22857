// Evidence: the request names the model that was asked for, which is not the default.
import { judge, scenario } from '../scenario/scenario.js';

export const modelSelection = scenario('modelSelection', async ({ play, redirect }) => {
  const { id, onWire = id } = redirect.model;
  const take = await play(() => ({ text: 'Done.' }), { model: id });
  const named = take.requests.at(-1)?.model;
  return judge(take, [named === onWire, `Asked for ${id}; the request named ${named ?? 'no model'}.`]);
});
