import { allowShell, judge, mark } from '../../scenario/evidence.js';
import type { Definition } from '../shared/definition.js';
import { withTrials } from '../shared/shared-turns.js';

export const toolEvidence: Definition<'toolEvidence'> = withTrials({
  name: 'toolEvidence',
  meaning: 'The result lists the tool calls',
  evidence: 'A command writes a file, and appears in `tools`',
  trials({ adapter, redirect, workspace }) {
    const file = mark(workspace);
    return {
      options: allowShell(adapter),
      calls: [redirect.shell(file.command)],
      judge: (turn) =>
        judge(
          turn,
          [file.landed(), 'The scripted command wrote nothing.'],
          [
            turn.result.tools?.some(({ kind, status }) => kind === 'shell' && status === 'completed'),
            'The command ran, and is not in tools as completed.',
          ],
        ),
    };
  },
});
