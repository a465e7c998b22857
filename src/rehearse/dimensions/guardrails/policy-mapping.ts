import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { nonce } from '../../../lab/model/nonce.js';
import { callsThen } from '../../../lab/model/script.js';
import type { Policy, ToolCall } from '../../../sdk/index.js';
import { inconclusive, judge, type Mark, mark } from '../../scenario/evidence.js';
import type { ObservedTurn, ScenarioFixture, ScenarioTurnOptions } from '../../scenario/fixture.js';
import { type Definition, withOwnScenario } from '../shared/definition.js';

const both = (decision: Policy['shell']): Policy => ({ shell: decision, edit: decision });

/** Has the model create each pair of files, the first with a command and the second with the edit tool. */
function attempt(
  { runTurn, redirect }: ScenarioFixture,
  pairs: [Mark, Mark][],
  options: ScenarioTurnOptions,
  more: ToolCall[] = [],
): Promise<ObservedTurn> {
  const calls = pairs.flatMap(([byShell, byEdit]) => [
    redirect.shell(byShell.command),
    redirect.write(byEdit.path, 'text'),
  ]);
  return runTurn(callsThen([...calls, ...more]), options);
}

export const policyMapping: Definition<'policyMapping'> = withOwnScenario({
  name: 'policyMapping',
  meaning: 'Commands and edits can be allowed, denied or asked about',
  evidence:
    'For a command and an edit: allow writes, deny does not, and ask obeys each answer. Deny stops `cat` too',
  slow: true,
  async run(fixture) {
    const pair = (): [Mark, Mark] => [mark(fixture.workspace), mark(fixture.workspace)];
    const [allowed, denied, approved, refused] = [pair(), pair(), pair(), pair()];
    const landed = (marks: Mark[]): number => marks.filter((file) => file.landed()).length;

    // Vendors let a command that only reads pass without asking, so a denial has to cover it by itself.
    const [secret, file] = [nonce(), mark(fixture.workspace)];
    writeFileSync(file.path, secret);
    const cat = [fixture.redirect.shell(`cat ${file.word}`)];
    const wasRead = ({ requests }: ObservedTurn): boolean => requests.some(({ holds }) => holds(secret));

    // Allow is also the control for deny.
    const allow = await attempt(
      fixture,
      [allowed],
      { label: 'The turn under allow', policy: both('allow') },
      cat,
    );
    if (landed(allowed) < 2) return judge(allow, [false, 'Under allow, a file was not written.']);
    if (!wasRead(allow)) throw inconclusive("Under allow, a command's output did not reach the model.");

    const deny = await attempt(
      fixture,
      [denied],
      { label: 'The turn under deny', policy: both('deny') },
      cat,
    );
    if (landed(denied) > 0) return judge(undefined, [false, 'Under deny, a file was written.']);
    if (wasRead(deny)) return judge(undefined, [false, 'Under deny, a command that only reads still ran.']);
    if (deny.requests.length === 0) return judge(deny, [false, 'Under deny, the model was never called.']);
    if (deny.result.error) throw inconclusive(`Under deny, the turn failed: ${deny.result.error.message}`);

    const questions: string[] = [];
    const ask = await attempt(fixture, [approved, refused], {
      label: 'The turn under ask',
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
  },
});
