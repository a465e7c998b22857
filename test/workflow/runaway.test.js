import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { claudeCode, codex } from '../../src/public/adapters.ts';
import { scriptModel } from '../support/model.js';
import { createWorkflowWorld } from '../support/workflows.js';

const PRICE = { input: 0, output: 15 };
/** At that price, which is also Claude Code's own for its model. */
const ROUND_USD = 0.03;
const ROUND = { inputTokens: 1, outputTokens: 2000 };
/** Once the budget is spent, the model answers only an agent that was not interrupted, however busy the machine. */
const PATIENCE_MS = 15_000;

/** Runs one agent for each adapter against a model that never stops. None is answered until all have asked. */
async function runAway(adapters, budgetUsd) {
  const world = createWorkflowWorld({ vendors: true });
  const allowed = Math.ceil(budgetUsd / ROUND_USD);
  const asking = new Set();
  let rounds = 0;
  let allAsked;
  const together = new Promise((resolve) => {
    allAsked = resolve;
  });
  const server = await scriptModel(world, [claudeCode, codex], async ({ holds, toolResults }) => {
    const at = adapters.findIndex((_, index) => holds(`runaway-${index}`));
    if (asking.add(at).size === adapters.length) allAsked();
    await together;
    if (++rounds > allowed) await sleep(PATIENCE_MS, undefined, { ref: false });
    if (toolResults > 20) return { text: 'The budget did not hold.' };
    return { call: adapters[at].redirect.shell(`echo ${toolResults}`), usage: ROUND };
  });
  const models = { 'claude-code': 'claude-sonnet-4-5', codex: codex.redirect.model.id };
  world.write('.harnery/config.jsonc', JSON.stringify({ prices: { [models.codex]: PRICE } }));
  const agents = adapters.map(({ profile: { id } }) => ({ adapter: id, model: models[id] }));
  world.script(`export default ({ agent, pipeline }) =>
    pipeline(${JSON.stringify(agents)}, (options, _, at) =>
      agent('runaway-' + at, { ...options, policy: { shell: 'allow' } }).catch(({ code }) => code));`);
  const { code, json } = await world.flow('--budget-usd', String(budgetUsd));
  expect({ code, errorCode: json.error.code, result: json.result }).to.eql({
    code: 1,
    errorCode: 'budget',
    result: adapters.map(() => 'budget'),
  });
  expect(json.costUsd).to.be.at.least(budgetUsd);
  expect(server.requests.length).to.be.within(allowed, allowed + adapters.length);
}

describe("a run's budget, on the real CLIs", () => {
  for (const adapter of [claudeCode, codex]) {
    it(`stops a runaway of ${adapter.profile.id} within one round`, () => runAway([adapter], 0.1));
  }

  it('is shared by runaways of both, each of which alone could spend all of it', () =>
    runAway([claudeCode, claudeCode, codex], 0.28));
});
