import { judge } from '../../scenario/evidence.js';
import { type Definition, withOwnScenario } from '../shared/definition.js';

export const modelSelection: Definition<'modelSelection'> = withOwnScenario({
  name: 'modelSelection',
  group: 'Requests',
  meaning: 'A turn can name its model',
  evidence: 'The request names a model that is not the default',
  async run({ runTurn, redirect }) {
    const { id, onWire = id } = redirect.model;
    const turn = await runTurn(() => ({ text: 'Done.' }), { model: id });
    const named = turn.requests.at(-1)?.model;
    return judge(turn, [named === onWire, `Asked for ${id}; the request named ${named ?? 'no model'}.`]);
  },
});
