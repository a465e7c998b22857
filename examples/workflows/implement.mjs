// One agent does a task. harn then runs the tests itself, and hands each failure back until they pass.
//
//   harn workflow run implement.mjs --adapter codex \
//     --arg task="Make slugify() keep digits" --arg test="npm ci && npm test"
//
// The tests run in a clean checkout without ignored files, so `test` must install what it needs.

export const meta = {
  name: 'implement',
  objective: 'Do a task, and have the tests pass.',
  acceptance: [{ id: 'tests', statement: 'The tests pass in a clean checkout.' }],
};

/** @param {import('harn').WorkflowContext} context */
export default async function implement({ agent, check, stage, args }) {
  const { task, test = 'npm ci && npm test', rounds = '3', model, effort } = args;
  if (!task) throw new Error('Say what to do: --arg task="…"');
  if (!/^[1-9]\d*$/.test(rounds)) throw new Error('rounds must be a whole number above 0.');

  // The agent may edit files. To let it run commands too, add `shell: 'allow'` and `sandbox: 'workspace-write'`.
  const options = { model, effort, policy: { edit: 'allow' } };
  let prompt = `${task}\n\nYour work will be checked with: ${test}\nDo not weaken the tests.`;
  let resume;

  for (let round = 1; round <= Number(rounds); round++) {
    stage(`Round ${round}`);
    const { value: summary, sessionId } = await agent.detailed(prompt, {
      ...options,
      resume,
      label: 'implement',
    });
    const { ok, output } = await check(test, { acceptanceIds: ['tests'] });
    if (ok) return { rounds: round, summary };

    // The same conversation goes on, so the agent remembers what it has tried.
    resume = sessionId;
    prompt = `The check failed. Fix the cause.\n\nThe task: ${task}\n\nThe end of its output:\n${output.slice(-8000)}`;
  }
  return { rounds: Number(rounds), summary: 'The tests still fail.' };
}
