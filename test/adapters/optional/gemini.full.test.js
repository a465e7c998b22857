import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { gemini } from '../../../src/public/adapters.ts';
import { runTurn } from '../../../src/public/index.ts';
import { behavesLikeAnAgent, editSettings, realAgent, statuses } from '../../support/acp-vendors.js';
import { callsThen, rejection, scriptModel } from '../../support/model.js';
import { runsUnderMock, withCli } from '../../support/optional-agents.js';
import { createWorld } from '../../support/world.js';

const SETTINGS = '.gemini/settings.json';
const { shell } = gemini.redirect;

describe('the real Gemini CLI', () => {
  behavesLikeAnAgent(gemini, {
    trust: (world) =>
      world.write(
        join(world.home, '.gemini/trustedFolders.json'),
        JSON.stringify({ [world.cwd]: 'TRUST_FOLDER' }),
      ),
    permitAll(world) {
      world.env.GEMINI_CLI_TRUST_WORKSPACE = 'true';
      return editSettings(world, SETTINGS, { tools: { allowed: ['run_shell_command', 'write_file'] } });
    },
  });
  runsUnderMock(gemini, ['gemini', '--yolo', '-p', 'Review.']);

  it("keeps the operator's own rules beside the policy, and asks before a fetch or a search", async () => {
    const { world, server, turn } = await realAgent(gemini);
    const rule =
      '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "mkdir"\ndecision = "deny"\npriority = 1\n';
    world.write(join(world.home, '.gemini/policies/own.toml'), rule);
    server.script = callsThen([
      { name: 'invoke_agent', input: { agent_name: 'generalist', prompt: 'Subtask.' } },
      shell('mkdir forbidden'),
      shell('touch permitted'),
      { name: 'web_fetch', input: { prompt: `Read ${server.url}/page` } },
      { name: 'google_web_search', input: { query: 'anything' } },
    ]);
    const result = await turn({ policy: { shell: 'allow', web: 'ask' }, onApproval: () => false });
    expect(statuses(result)).to.deep.equal([
      'agent denied',
      'shell denied',
      'shell completed',
      'web denied',
      'web denied',
    ]);
    expect(existsSync(world.path('forbidden'))).to.equal(false);
    expect(result.usage).to.deep.equal({ inputTokens: 600, outputTokens: 60 });
  });

  it('warns of a harmless command that ran unasked, and caps rounds whose tool is denied', async () => {
    const { world, turn } = await realAgent(gemini, ({ toolResults }) => ({
      call: toolResults === 0 ? shell('ls') : gemini.redirect.write(world.path(`${toolResults}`), 'text'),
    }));
    const result = await turn({ policy: { shell: 'ask', edit: 'deny' }, maxTurns: 3 });
    expect(result.error.code).to.equal('max_turns');
    expect(result.warnings.join()).to.include('run_shell_command without asking');
  });

  it('gives up on a rate limit after three requests, and not its own ten', async () => {
    const { world, server, turn } = await realAgent(gemini, () => ({ status: 429 }));
    editSettings(world, SETTINGS, { general: {} });
    expect((await turn()).error.code).to.equal('rate_limit');
    expect(server.requests).to.have.length(3);
  });

  it('sends its skills, whose order varies, for a user of harn mock and not in a scenario', async () => {
    const sendsSkills = async (trusted) => {
      const world = createWorld(withCli(gemini));
      const server = await scriptModel(world, [gemini], () => ({ text: 'Done.' }), { trusted });
      await runTurn(gemini, { prompt: 'Go.', cwd: world.cwd, env: world.env, subscriptionOnly: false });
      return JSON.stringify(server.requests[0].body).includes('skill-creator');
    };
    expect({ mock: await sendsSkills([]), scenario: await sendsSkills(undefined) }).to.eql({
      mock: true,
      scenario: false,
    });
  });

  it('refuses MCP servers in a folder where it would drop them', async () => {
    const { turn } = await realAgent(gemini);
    const { message } = await rejection(turn({ mcpServers: { notes: { command: 'notes' } } }));
    expect(message).to.include('a folder that it does not trust');
  });

  it('fails as auth with no key', async () => {
    const { world, turn } = await realAgent(gemini);
    delete world.env.GEMINI_API_KEY;
    expect((await turn()).error.code).to.equal('auth');
  });
});
