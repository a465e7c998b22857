// Evidence: a scripted command writes a file, and appears in the result's tools as completed.

import { callsThen } from '../model/script.js';
import { allowShell, judge, mark, scenario } from '../scenario/scenario.js';

export const toolEvidence = scenario('toolEvidence', async ({ play, adapter, redirect, workspace }) => {
  const file = mark(workspace);
  const take = await play(callsThen([redirect.shell(file.command)]), allowShell(adapter));
  const reported = take.result.tools?.some(({ kind, status }) => kind === 'shell' && status === 'completed');
  return judge(
    take,
    [file.landed(), 'The scripted command wrote nothing.'],
    [reported, 'The command ran, and is not in tools as completed.'],
  );
});
