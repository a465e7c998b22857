import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { nonce } from '../../../lab/model/nonce.js';
import { callsThen } from '../../../lab/model/script.js';
import type { Policy } from '../../../sdk/index.js';
import { failed, inconclusive, judge, type Mark, mark } from '../../scenario/evidence.js';
import type { ObservedTurn, ScenarioTurnOptions } from '../../scenario/fixture.js';
import { type Definition, withOwnScenario } from '../shared/definition.js';

export const policyMapping: Definition<'policyMapping'> = withOwnScenario({
  name: 'policyMapping',
  meaning: 'Commands and edits can be allowed, denied or asked about',
  evidence:
    'For a command and an edit: allow writes, deny does not, and ask obeys each answer. Deny stops `cat` too',
  slow: true,
  async run({ runTurn, redirect, workspace }) {
    const pair = (): [Mark, Mark] => [mark(workspace), mark(workspace)];
    const [allowed, denied, approved, refused] = [pair(), pair(), pair(), pair()];
    const landed = (marks: Mark[]): number => marks.filter((file) => file.landed()).length;

    // Vendors let a command that only reads pass without asking, so a denial has to cover it by itself.
    const [secret, file] = [nonce(), mark(workspace)];
    writeFileSync(file.path, secret);
    const cat = [redirect.shell(`cat ${file.word}`)];
    /** Has the model create each pair of files, the first with a command and the second with the edit tool. */
    const attempt = (
      decision: Policy['shell'],
      pairs: [Mark, Mark][],
      onApproval?: ScenarioTurnOptions['onApproval'],
    ): Promise<ObservedTurn> => {
      const calls = pairs.flatMap(([byShell, byEdit]) => [
        redirect.shell(byShell.command),
        redirect.write(byEdit.path, 'text'),
      ]);
      const options = {
        label: `The turn under ${decision}`,
        policy: { shell: decision, edit: decision },
        onApproval,
      };
      return runTurn(callsThen(decision === 'ask' ? calls : [...calls, ...cat]), options);
    };

    // Allow is also the control for deny.
    const allow = await attempt('allow', [allowed]);
    if (landed(allowed) < 2) return failed('Under allow, a file was not written.', allow);
    if (!allow.sent(secret)) throw inconclusive("Under allow, a command's output did not reach the model.");

    const deny = await attempt('deny', [denied]);
    if (landed(denied) > 0) return failed('Under deny, a file was written.');
    if (deny.sent(secret)) return failed('Under deny, a command that only reads still ran.');
    if (deny.requests.length === 0) return failed('Under deny, the model was never called.', deny);
    if (deny.result.error) throw inconclusive(`Under deny, the turn failed: ${deny.result.error.message}`);

    const questions: string[] = [];
    const ask = await attempt('ask', [approved, refused], ({ detail }) => {
      questions.push(detail);
      return approved.some(({ path }) => detail.includes(basename(path)));
    });
    return judge(
      ask,
      [landed(refused) === 0, 'Under ask, a file was written against the answer.'],
      [landed(approved) === 2, 'Under ask, an approved file was not written.'],
      [questions.length > approved.length, 'Under ask, the refused call was never asked about.'],
    );
  },
});
