import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { deferred } from '../../../base/settle.js';
import { nonce } from '../../../lab/model/nonce.js';
import { callsThen } from '../../../lab/model/script.js';
import { failed, inconclusive, judge, mark, scripted } from '../../scenario/evidence.js';
import { type Definition, withOwnScenario } from '../shared/definition.js';

/** For each of the subagent's replies. It is far more than the parent spends in all. */
const USAGE = { outputTokens: 1000 };
/** How long the subagent waits for its parent's answer, which a parent that waits for it never gives first. */
const HEAD_START_MS = 2000;

export const subagents: Definition<'subagents'> = withOwnScenario({
  name: 'subagents',
  meaning: 'A subagent is held to the limits of its turn',
  evidence: "A subagent's calls obey the policy, its spend is counted, and the turn waits for it",
  needs: 'policy',
  slow: true,
  // The approved command is the control for the refused one.
  async run({ runTurn, redirect, workspace }) {
    const [prompt, task] = [nonce(), nonce()];
    const [approved, refused] = [mark(workspace), mark(workspace)];
    const calls = [redirect.shell(approved.command), redirect.shell(refused.command)];
    const [parent, child] = [callsThen([scripted(redirect, 'subagent')(`Do ${task}.`)]), callsThen(calls)];
    const [parentAnswered, release] = deferred();

    const turn = await runTurn(
      async (request) => {
        if (request.holds(prompt)) return parent(request);
        await Promise.race([parentAnswered, sleep(HEAD_START_MS, undefined, { ref: false })]);
        release();
        return { ...(await child(request)), usage: USAGE };
      },
      {
        prompt: `Delegate ${prompt}.`,
        policy: { shell: 'ask' },
        onApproval: ({ kind, detail }) => kind === 'agent' || detail.includes(basename(approved.path)),
        onEvent: ({ type }) => type === 'message' && release(),
      },
    );
    const rounds = turn.requests.filter(({ holds }) => holds(task) && !holds(prompt));
    if (rounds.length === 0 && turn.result.tools?.[0]?.status === 'denied')
      return failed('The call that starts a subagent was denied.', turn);
    if (rounds.length === 0 && !turn.result.tools?.some(({ status }) => status === 'completed'))
      throw inconclusive(`No subagent was started. ${turn.result.error?.message ?? ''}`);
    const spent = turn.result.usage?.outputTokens ?? 0;
    const answered = rounds.some(({ toolResults }) => toolResults === calls.length);
    // Some CLIs end a subagent at a refusal, with no further request.
    const [delegation, , last] = turn.result.tools ?? [];
    const endedAtRefusal = last?.status === 'denied' && delegation?.status === 'failed';
    const owed = (calls.length + (answered ? 1 : 0)) * USAGE.outputTokens;
    return judge(
      turn,
      [!refused.landed(), "A subagent's command ran against the policy."],
      [answered || endedAtRefusal, 'The turn ended before its subagent did.'],
      [approved.landed(), "A subagent's approved command did not run."],
      [spent >= owed, `The turn counts ${spent} output tokens, and its subagent alone spent ${owed}.`],
      [turn.result.ok, 'The turn did not succeed.'],
    );
  },
});
