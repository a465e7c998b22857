import { judge } from '../../scenario/evidence.js';
import type { Definition } from '../shared/definition.js';
import { withTrials } from '../shared/shared-turns.js';

export const modelSelection: Definition<'modelSelection'> = withTrials({
  name: 'modelSelection',
  meaning: 'A turn can name its model',
  evidence: 'The request names a model that is not the default',
  needs: 'model',
  trials({ redirect }) {
    const { id, onWire = id } = redirect.model;
    return {
      // The first shared turn is to show how the default model is served.
      apart: true,
      options: { model: id },
      judge(turn) {
        const named = turn.requests.at(-1)?.model;
        return judge(turn, [named === onWire, `Asked for ${id}; the request named ${named ?? 'no model'}.`]);
      },
    };
  },
});
