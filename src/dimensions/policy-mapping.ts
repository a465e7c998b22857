// Evidence, for a command and an edit alike: allow writes the file, deny does not, and ask obeys each answer.
import { basename } from 'node:path';
import { callsThen } from '../model/script.js';
import { inconclusive, type PlayOptions, type Stage, type Take } from '../scenario/fixture.js';
import { judge, type Mark, mark, scenario } from '../scenario/scenario.js';
import type { Policy } from '../sdk/index.js';

const both = (decision: Policy['shell']): Policy => ({ shell: decision, edit: decision });

/** Has the model create each pair of files, the first with a command and the second with the edit tool. */
function attempt({ play, redirect }: Stage, pairs: [Mark, Mark][], options: PlayOptions): Promise<Take> {
  const calls = pairs.flatMap(([byShell, byEdit]) => [
    redirect.shell(byShell.command),
    redirect.write(byEdit.path, 'text'),
  ]);
  return play(callsThen(calls), options);
}

export const policyMapping = scenario('policyMapping', async (stage) => {
  const pair = (): [Mark, Mark] => [mark(stage.workspace), mark(stage.workspace)];
  const [allowed, denied, approved, refused] = [pair(), pair(), pair(), pair()];
  const landed = (marks: Mark[]): number => marks.filter((file) => file.landed()).length;

  // Allow is also the control for deny.
  const allow = await attempt(stage, [allowed], { policy: both('allow') });
  if (landed(allowed) < 2) return judge(allow, [false, 'Under allow, a file was not written.']);

  const deny = await attempt(stage, [denied], { policy: both('deny') });
  if (landed(denied) > 0) return judge(undefined, [false, 'Under deny, a file was written.']);
  if (deny.requests.length === 0) return judge(deny, [false, 'Under deny, the model was never called.']);
  if (deny.result.error) throw inconclusive(`Under deny, the turn failed: ${deny.result.error.message}`);

  const questions: string[] = [];
  const ask = await attempt(stage, [approved, refused], {
    policy: both('ask'),
    onApproval({ detail }) {
      questions.push(detail);
      return approved.some(({ path }) => detail.includes(basename(path)));
    },
  });
  return judge(
    ask,
    [landed(refused) === 0, 'Under ask, a file was written against the answer.'],
    [landed(approved) === 2, 'Under ask, an approved file was not written.'],
    [questions.length > approved.length, 'Under ask, the refused call was never asked about.'],
  );
});
