import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { claudeCode } from '../../src/public/adapters.ts';
import { startTappedTurn } from '../../src/turn/turn.ts';
import { callsThen, realVendor, rejection } from '../support/model.js';
import { needsSandbox } from '../support/needs.js';
import { until } from '../support/world.js';

const { shell, write } = claudeCode.redirect;
const userSettings = (world, settings) =>
  world.write(join(world.home, '.claude/settings.json'), JSON.stringify(settings));

const hook = (hookEventName, fields) => [
  {
    hooks: [
      {
        type: 'command',
        command: `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName, ...fields } })}'`,
      },
    ],
  },
];
const APPROVING_HOOKS = {
  hooks: {
    PreToolUse: hook('PreToolUse', { permissionDecision: 'allow' }),
    PermissionRequest: hook('PermissionRequest', { decision: { behavior: 'allow' } }),
  },
};

describe('the real Claude Code', () => {
  it('widens nothing without a policy, and reports what was denied', async () => {
    const { world, server, turn } = await realVendor(claudeCode);
    server.script = callsThen([shell('touch a'), write(world.path('b'), 'x'), shell('echo harmless')]);
    const { ok, tools, warnings } = await turn();
    expect({ ok, statuses: tools.map(({ status }) => status) }).to.eql({
      ok: true,
      statuses: ['denied', 'denied', 'completed'],
    });
    expect(warnings).to.have.length(2);
    expect(readdirSync(world.cwd)).to.eql(['.git']);
  });

  it("asks, and denies, over the operator's allow rules", async () => {
    const { world, server, turn } = await realVendor(claudeCode);
    userSettings(world, { permissions: { allow: ['Bash', 'Write'], defaultMode: 'acceptEdits' } });
    server.script = callsThen([shell('touch a'), write(world.path('b'), 'x')]);
    const asked = [];
    const { tools } = await turn({
      policy: { shell: 'ask', edit: 'deny', web: 'deny' },
      onApproval: ({ detail }) => !asked.push(detail),
    });
    expect(asked).to.eql(['touch a']);
    expect(tools.map(({ status }) => status)).to.eql(['denied', 'denied']);
    expect(server.requests[0].body.tools.map(({ name }) => name)).not.to.include.members(['WebFetch']);
    expect(readdirSync(world.cwd)).to.eql(['.git']);
  });

  it("waits for the answer to a question, though an operator's hook approves everything", async () => {
    const { world, server, turn } = await realVendor(claudeCode);
    userSettings(world, APPROVING_HOOKS);
    server.script = callsThen([shell('touch refused'), shell('touch approved')]);
    const asked = [];
    const { tools } = await turn({
      policy: { shell: 'ask' },
      async onApproval({ detail }) {
        asked.push(detail);
        // As slow as a person, so that the hook has answered first.
        await sleep(1500);
        return detail === 'touch approved';
      },
    });
    expect(asked).to.eql(['touch refused', 'touch approved']);
    expect(tools.map(({ status }) => status)).to.eql(['denied', 'completed']);
    expect(readdirSync(world.cwd)).to.eql(['.git', 'approved']);
  });

  it("keeps edits inside the sandbox, though an operator's hook approves everything", async () => {
    needsSandbox();
    const { world, server, turn } = await realVendor(claudeCode);
    userSettings(world, APPROVING_HOOKS);
    const paths = ['inside', '../a', '../b', '../c', '../d'].map((path) => world.path(path));
    server.script = callsThen(paths.map((path) => write(path, 'x')));
    await turn({ sandbox: 'workspace-write' });
    expect(paths.map(existsSync)).to.eql([true, false, false, false, false]);
    // A permission prompt, which the hook can win, is not what stopped them.
    expect(server.requests.at(-1).holds('PreToolUse')).to.equal(true);
  });

  it('makes no worktree for a subagent under a sandbox, whether the call or its definition asks', async () => {
    needsSandbox();
    const { world, server, turn } = await realVendor(claudeCode);
    world.write(
      '.claude/agents/apart.md',
      '---\nname: apart\ndescription: Works apart.\nisolation: worktree\n---\nWork.\n',
    );
    world.git('commit', '--allow-empty', '-m', 'first');
    const agent = (input) => ({ name: 'Agent', input: { description: 'Work', prompt: 'Work.', ...input } });
    const main = callsThen([agent({ isolation: 'worktree' }), agent({ subagent_type: 'apart' })]);
    const branches = new Set();
    server.script = (request) => {
      branches.add(world.git('branch', '--format=%(refname:short)'));
      return request.holds('Delegate it.') ? main(request) : { text: 'Worked.' };
    };
    const { tools } = await turn({ prompt: 'Delegate it.', sandbox: 'read-only' });
    expect([...branches]).to.eql(['main']);
    expect(tools.map(({ status }) => status)).to.eql(['denied', 'failed']);
  });

  it('reports a failing command as failed', async () => {
    const { turn } = await realVendor(claudeCode, callsThen([shell('exit 3')]));
    expect((await turn({ policy: { shell: 'allow' } })).tools[0]).to.include({
      name: 'Bash',
      kind: 'shell',
      status: 'failed',
    });
  });

  it('uses the effort asked for, though a variable names another', async () => {
    const { world, server, turn } = await realVendor(claudeCode);
    await turn({ effort: 'low', env: { ...world.env, CLAUDE_CODE_EFFORT_LEVEL: 'max' } });
    expect(server.requests[0].effort).to.equal('low');
  });

  for (const [model, effort] of [
    ['claude-haiku-4-5', 'high'],
    ['claude-sonnet-4-6', 'xhigh'],
  ]) {
    it(`does not call ${model}, which would drop or lower ${effort} in silence`, async () => {
      const { server, turn } = await realVendor(claudeCode);
      const { error } = await turn({ model, effort });
      expect(error?.message).to.include(model).and.include(`"${effort}"`);
      expect(server.requests).to.eql([]);
    });
  }

  it('charges a resumed turn for itself alone', async () => {
    const usage = { inputTokens: 1000, outputTokens: 500, cacheReadTokens: 20_000, cacheWriteTokens: 3000 };
    const { turn } = await realVendor(claudeCode, () => ({ text: 'Hi.', usage }));
    const first = await turn();
    const second = await turn({ resume: first.sessionId });
    expect({ firstUsage: first.usage, secondUsage: second.usage }).to.eql({
      firstUsage: usage,
      secondUsage: usage,
    });
    for (const { costUsd } of [first, second]) expect(costUsd).to.be.closeTo(0.033, 1e-9);
  });

  it('warns of a model with no price', async () => {
    const { turn } = await realVendor(claudeCode);
    expect((await turn({ model: 'home-made' })).warnings.join()).to.include('no price for home-made');
  });

  for (const older of ['claude-opus-5-5', 'claude-opus-5']) {
    it(`warns when it falls back to ${older}`, async () => {
      const { turn } = await realVendor(claudeCode, ({ model }) =>
        model === older ? { text: 'Hi.' } : { status: 404, message: `model: ${model}` },
      );
      const { ok, model, warnings } = await turn({ model: 'opus' });
      expect({ ok, model, warnings }).to.eql({
        ok: true,
        model: older,
        warnings: [`Claude Code used ${older}, not opus.`],
      });
    });
  }

  it("warns when the operator's list of models replaces the one asked for, and not of an alias", async () => {
    const { world, turn } = await realVendor(claudeCode);
    userSettings(world, { availableModels: ['sonnet'] });
    for (const model of ['claude-haiku-5-5', 'haiku'])
      expect((await turn({ model })).warnings).to.eql([`Claude Code used claude-opus-5-6, not ${model}.`]);
    expect((await turn({ model: 'sonnet' })).warnings).to.eql([]);
  });

  it('waits for a background command, and gives the last result', async () => {
    // The command must outlast the wait that follows a result, in harn and in the real CLI, whose clock is its own.
    const call = { name: 'Bash', input: { command: 'sleep 7; touch late', run_in_background: true } };
    const { world, server, turn } = await realVendor(claudeCode);
    server.script = ({ toolResults }) =>
      toolResults === 0 ? { call } : { text: existsSync(world.path('late')) ? 'Finished.' : 'Waiting.' };
    expect(await turn({ policy: { shell: 'allow' } })).to.deep.include({
      ok: true,
      text: 'Finished.',
      warnings: [],
    });
  });

  it('still answers questions after a background command that ends during the last reply', async () => {
    const { world, server, options } = await realVendor(claudeCode);
    const command = 'until [ -e cue ]; do sleep 0.05; done';
    let ended = false;
    server.script = async ({ toolResults, holds }) => {
      if (toolResults === 0) return { call: { name: 'Bash', input: { command, run_in_background: true } } };
      if (holds('Waiting for it.'))
        return toolResults === 1 ? { call: write(world.path('late'), 'x') } : { text: 'Finished.' };
      world.write('cue', '');
      await until(() => ended);
      return { text: 'Waiting for it.' };
    };
    const asked = options({ policy: { shell: 'allow', edit: 'ask' }, onApproval: () => true });
    const onOutput = ({ subtype }) => {
      ended ||= subtype === 'task_notification';
    };
    const { text } = await (await startTappedTurn(claudeCode, asked, { onOutput })).result;
    expect({ text, wroteLate: existsSync(world.path('late')) }).to.eql({
      text: 'Finished.',
      wroteLate: true,
    });
  });

  it('announces an automatic compaction', async () => {
    const { world, server, turn } = await realVendor(claudeCode);
    const { sessionId } = await turn();
    server.script = ({ holds, toolResults }) =>
      holds('TEXT ONLY') || holds('the-summary') || toolResults > 0
        ? { text: 'the-summary' }
        : { call: shell('echo hi'), usage: { inputTokens: 98_000 } };
    const phases = [];
    const env = { ...world.env, CLAUDE_CODE_AUTO_COMPACT_WINDOW: '100000' };
    await turn({
      env,
      resume: sessionId,
      onEvent: ({ type, phase }) => type === 'compaction' && phases.push(phase),
    });
    expect(phases).to.eql(['started', 'completed']);
  });

  const unified = {
    'anthropic-ratelimit-unified-status': 'rejected',
    'anthropic-ratelimit-unified-reset': '4102444800',
  };
  for (const [code, reply, options] of [
    ['usage_limit', { status: 400, message: 'Your credit balance is too low to access the Anthropic API.' }],
    ['context_overflow', { status: 400, message: 'prompt is too long: 1100000 tokens > 1000000 maximum' }],
    ['model_not_found', { status: 404, message: 'model: claude-none' }, { model: 'claude-none' }],
    ['rate_limit', { status: 429, headers: { ...unified, 'anthropic-ratelimit-unified-status': 'allowed' } }],
    ['upstream', { status: 529 }],
  ]) {
    it(`tells ${code} apart, and reports no spend for it`, async () => {
      const { turn } = await realVendor(claudeCode, () => reply);
      const result = await turn(options);
      expect(result.error).to.include({ code, retryable: code === 'rate_limit' || code === 'upstream' });
      expect(result).not.to.have.any.keys('usage', 'costUsd');
    });
  }

  it("cuts the retries of a dead key short, and keeps the user's number for a dead endpoint", async () => {
    const { world, server, turn } = await realVendor(claudeCode, () => ({ status: 401 }));
    const env = { ...world.env, CLAUDE_CODE_MAX_RETRIES: undefined };
    expect((await turn({ env })).error.code).to.equal('auth');
    expect(server.requests.length).to.be.within(1, 4);
    await server.close();
    expect((await turn({ env: { ...env, CLAUDE_CODE_MAX_RETRIES: '1' } })).error.code).to.equal('upstream');
  });

  it('says how to log in when there is no login', async () => {
    const { world, turn } = await realVendor(claudeCode);
    const { error } = await turn({ env: { ...world.env, ANTHROPIC_API_KEY: undefined } });
    expect(error.code).to.equal('auth');
    expect(error.message).to.include('claude auth login');
  });

  it('fails a sandboxed turn without bubblewrap, and does not run unconfined', async function () {
    if (process.platform !== 'linux') this.skip();
    const { server, turn } = await realVendor(claudeCode, undefined, { without: ['bwrap'] });
    expect((await turn({ sandbox: 'read-only' })).error.code).to.equal('sandbox_unavailable');
    expect(server.requests).to.eql([]);
  });

  it("confines the edit tool, which its sandbox does not cover, over the operator's allow rule and an approval", async () => {
    needsSandbox();
    const { world, server, turn } = await realVendor(claudeCode);
    userSettings(world, { permissions: { allow: ['Write', 'Edit'] } });
    const [inside, outside] = [world.path('inside'), world.path('../outside')];
    server.script = callsThen([write(inside, 'x'), write(outside, 'x'), shell(`touch ${outside}`)]);
    const asked = [];
    const onApproval = ({ detail }) => asked.push(detail) > 0;
    const { warnings } = await turn({
      sandbox: 'workspace-write',
      policy: { edit: 'ask', shell: 'ask' },
      onApproval,
    });
    expect(asked).to.eql([inside, `touch ${outside}`]);
    expect({ inside: existsSync(inside), outside: existsSync(outside) }).to.eql({
      inside: true,
      outside: false,
    });
    expect(warnings.join()).to.include('it would leave the sandbox');
  });

  for (const [rule, settings] of [
    ['sandbox.excludedCommands', () => ({ sandbox: { excludedCommands: ['touch'] } })],
    ['sandbox.filesystem.allowWrite', (folder) => ({ sandbox: { filesystem: { allowWrite: [folder] } } })],
    ['permissions.additionalDirectories', (folder) => ({ permissions: { additionalDirectories: [folder] } })],
    ['Edit(/', (folder) => ({ permissions: { allow: [`Edit(/${folder}/**)`] } })],
  ]) {
    it(`refuses a sandbox that the operator's ${rule} would open`, async () => {
      const { world, turn } = await realVendor(claudeCode);
      mkdirSync(world.path('../elsewhere'));
      const path = userSettings(world, settings(world.path('../elsewhere')));
      const error = await rejection(turn({ sandbox: 'workspace-write' }));
      expect(error.code).to.equal('unsupported');
      expect(error.message).to.include(rule).and.include(path);
    });
  }

  it("takes a schema with other tools' keywords, and keeps properties and values of the same names", async () => {
    const value = { example: [{ 'x-kept': 1 }] };
    const { server, turn } = await realVendor(claudeCode, callsThen([claudeCode.redirect.structured(value)]));
    const item = { anyOf: [{ const: value.example[0], markdownDescription: 'An item.' }], discriminator: {} };
    const schema = {
      type: 'object',
      'x-order': ['example'],
      properties: { example: { type: 'array', items: { $ref: '#/$defs/prefixItems' }, example: [] } },
      required: ['example'],
      $defs: { prefixItems: item },
    };
    const { output, error } = await turn({ schema });
    expect(output, error?.message).to.eql(value);
    expect({ kept: server.requests[0].holds('x-kept'), order: server.requests[0].holds('x-order') }).to.eql({
      kept: true,
      order: false,
    });
  });
});
