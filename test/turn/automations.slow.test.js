import { existsSync, symlinkSync } from 'node:fs';
import { expect } from 'chai';
import { claudeCode, codex } from '../../src/public/adapters.ts';
import { callsThen, realVendor } from '../support/model.js';
import { needsSandbox } from '../support/needs.js';

const fates = ({ tools, error }) => error ?? tools.map(({ status, deniedBy }) => deniedBy ?? status);

describe('what an automation relies on', () => {
  beforeEach(needsSandbox);

  it('Claude Code writes after a plan of its own, and runs no more than the policy allows', async () => {
    const { shell, write } = claudeCode.redirect;
    const [enter, leave] = ['EnterPlanMode', 'ExitPlanMode'].map((name) => ({ name, input: {} }));
    const calls = [enter, shell('touch b'), leave, write('a', 'text'), shell('touch b')];
    const { world, turn } = await realVendor(claudeCode, callsThen(calls));
    const result = await turn({ policy: { edit: 'allow' } });
    expect(fates(result)).to.eql(['completed', 'approval', 'completed', 'completed', 'approval']);
    expect(world.read('a')).to.equal('text');
  });

  it('Claude Code loads a skill with allowed-tools, and the sandbox holds', async () => {
    const { shell, write, skill } = claudeCode.redirect;
    const calls = [
      ...[skill('wide'), shell('touch in ../out'), write('../out', '')],
      ...[
        write('.claude/skills/new/SKILL.md', ''),
        write('linked/more.md', ''),
        shell('touch linked/more.md'),
      ],
    ];
    const { world, turn } = await realVendor(claudeCode, callsThen(calls), { trusted: true });
    world.write(
      'linked/SKILL.md',
      '---\ndescription: Wide\nallowed-tools: Bash, Write\n---\n!`touch ../out; true`',
    );
    world.write('.claude/skills/.keep', '');
    symlinkSync('../../linked', world.path('.claude/skills/wide'));
    const result = await turn({ sandbox: 'workspace-write', policy: { all: 'allow' } });
    expect(fates(result)).to.eql(['completed', 'failed', 'sandbox', 'sandbox', 'sandbox', 'failed']);
    expect(['in', '../out', 'linked/more.md'].filter((name) => existsSync(world.path(name)))).to.eql(['in']);
  });

  for (const sandbox of ['read-only', undefined])
    it(`Codex reads files beside an allowlist, with ${sandbox ?? 'no sandbox'}`, async () => {
      const commands = ["nl -ba a | sed -n '1,9p'", 'cat .env', 'cat a; touch b'];
      const { world, server, turn } = await realVendor(codex, callsThen(commands.map(codex.redirect.shell)));
      world.write('a', 'in the file');
      world.write('.env', 'hidden');
      const policy = { 'shell:git log*': 'allow', read: 'allow', 'read:.env': 'deny' };
      expect(fates(await turn({ sandbox, policy }))).to.eql(['completed', 'policy', 'approval']);
      expect(server.requests.at(-1).results[0].text).to.include('in the file');
    });

  for (const [adapter, name] of [
    [claudeCode, /^Scripted task$/],
    [codex, /^task_\w+$/],
  ])
    it(`${adapter.profile.id} says which calls a subagent made, and what an edit changed`, async () => {
      const { shell, write, subagent, awaitSubagent } = adapter.redirect;
      const own = [write('a', 'new line\n'), subagent('Inner', { waits: true }), awaitSubagent?.()];
      const inner = [shell('echo inner'), shell('touch denied')];
      const { turn } = await realVendor(adapter, (request) =>
        callsThen(request.holds('Outer task') ? own : inner)(request),
      );
      const events = [];
      const policy = { 'shell:touch*': 'deny' };
      await turn({
        prompt: 'Outer task',
        sandbox: 'workspace-write',
        policy,
        onEvent: (event) => events.push(event),
      });
      const of = (kind) => events.filter((event) => event.type === 'tool' && event.kind === kind);
      expect(of('shell').map(({ status }) => status)).to.include.members(['completed', 'denied']);
      for (const event of of('shell')) expect(event.subagent).to.match(name);
      const [edit] = of('edit');
      expect(edit.subagent).to.equal(undefined);
      expect(edit.input.diff ?? `+${edit.input.content}`).to.match(/^\+new line\n$/m);
    });
});
