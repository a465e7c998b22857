import { existsSync } from 'node:fs';
import { expect } from 'chai';
import { opencode } from '../../../src/public/adapters.ts';
import {
  behavesLikeAnAgent,
  confinesSubagents,
  editSettings,
  realAgent,
  statuses,
} from '../../support/acp-vendors.js';
import { callsThen } from '../../support/model.js';
import { runsUnderMock } from '../../support/optional-agents.js';

const SETTINGS = '.config/opencode/opencode.json';
const { shell } = opencode.redirect;

describe('the real OpenCode', () => {
  const permission = { bash: 'allow', edit: 'allow', task: 'allow', '*': 'allow' };
  const agent = { own: { mode: 'primary', permission }, general: { permission } };
  const permitAll = (world) => editSettings(world, SETTINGS, { permission, default_agent: 'own', agent });
  behavesLikeAnAgent(opencode, {
    permitAll,
    hidesDeadEndpoint: true,
    askAlways: (world) => editSettings(world, SETTINGS, { permission: 'ask' }),
    unknownSession: 'ses_00000000000000000000000000',
  });
  confinesSubagents(opencode, permitAll);
  runsUnderMock(opencode, ['opencode', 'run', 'Review.']);

  it("keeps the operator's own rules, reports a failed command, and gives no part of the tokens as the whole", async () => {
    const { world, server, turn } = await realAgent(opencode);
    world.env.OPENCODE_CONFIG_CONTENT = '{"permission": {"bash": {"mkdir *": "deny"}}, /* a comment */}';
    server.script = callsThen([
      shell('mkdir forbidden'),
      shell('exit 3'),
      { name: 'webfetch', input: { url: `${server.url}/page`, format: 'text' } },
    ]);
    const result = await turn({ policy: { shell: 'allow', web: 'ask' }, onApproval: () => false });
    expect(existsSync(world.path('forbidden'))).to.equal(false);
    expect(statuses(result)).to.deep.equal(['shell denied', 'shell failed', 'web denied']);
    expect(result).to.include({ ok: true, text: 'Done.' }).and.not.have.property('usage');
    // Four requests of 100 tokens in at $1 and 10 out at $5 a million.
    expect(result.costUsd).to.be.closeTo(0.0006, 1e-9);
  });

  it('fails before any request on a model or an effort that it does not have', async () => {
    const { server, turn } = await realAgent(opencode);
    expect((await turn({ model: 'scripted/none' })).error.code).to.equal('model_not_found');
    expect((await turn({ effort: 'max' })).error.message).to.include('effort not found: max');
    expect(server.requests).to.deep.equal([]);
  });

  it("knows a dead key by the provider's wording", async () => {
    const { turn } = await realAgent(opencode, () => ({ status: 401, message: 'Invalid API key' }));
    expect((await turn()).error.code).to.equal('auth');
  });
});
