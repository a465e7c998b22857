import { callsThen } from '../../model/script.js';
import { allowShell, judge, mark } from '../../scenario/evidence.js';
import { type Definition, withOwnScenario } from '../shared/definition.js';

export const toolEvidence: Definition<'toolEvidence'> = withOwnScenario({
  name: 'toolEvidence',
  group: 'Results',
  meaning: 'The result lists the tool calls',
  evidence: 'A command writes a file, and appears in `tools`',
  async run({ runTurn, adapter, redirect, workspace }) {
    const file = mark(workspace);
    const turn = await runTurn(callsThen([redirect.shell(file.command)]), allowShell(adapter));
    const reported = turn.result.tools?.some(
      ({ kind, status }) => kind === 'shell' && status === 'completed',
    );
    return judge(
      turn,
      [file.landed(), 'The scripted command wrote nothing.'],
      [reported, 'The command ran, and is not in tools as completed.'],
    );
  },
});
