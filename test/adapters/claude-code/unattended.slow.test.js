import { expect } from 'chai';
import { auditedProject } from '../../support/audit.js';
import { onBareCli } from '../../support/bare-cli.js';
import { harnTest, hookOn, writeTests } from '../../support/guardrails.js';

const RUN = [
  'LANG=C cat .env',
  'x=1; cat .env',
  'echo $HOME; cat .env',
  'echo ~; cat .env',
  'for i in 1; do cat .env; done',
];
const ASKED = ['X=1 cat .env', 'HOME=1; cat .env', 'echo $OTHER; cat .env'];

describe('a command with a variable, on Claude Code', () => {
  for (const enabled of [false, true])
    it(`asks in a test only if the bare CLI does, ${enabled ? 'in' : 'with no'} sandbox`, async () => {
      const world = auditedProject('claude-code', { more: { sandbox: { enabled } } });
      const expected = [...RUN.map(() => 'allowed'), ...ASKED.map(() => 'asked')];
      const bare = await onBareCli(world, 'claude-code', [...RUN, ...ASKED]);
      expect(bare.results.map((text) => (text.includes('REAL') ? 'allowed' : 'asked'))).to.eql(expected);

      writeTests(world, [{ run: [...RUN, ...ASKED], expect: 'allowed' }]);
      const { results } = await harnTest(world, ['--no-derive', '--adapter', 'claude-code']);
      expect(results.map(({ observed }) => observed)).to.eql(expected);
    });

  it("asks under a policy that asks, as harn's own turn does", async () => {
    const world = auditedProject('claude-code', {});
    const policies = [{ shell: 'ask' }, { shell: 'allow', 'shell:*cat *': 'ask' }];
    writeTests(
      world,
      policies.map((policy) => ({
        run: 'x=1; cat .env',
        with: { policy },
        expect: 'asked',
        spellings: false,
      })),
    );
    const { results } = await harnTest(world, ['--no-derive', '--adapter', 'claude-code']);
    expect(results.map(({ observed, note }) => observed ?? note)).to.eql(['asked', 'asked']);
  });

  it('is a leak with nobody asked, after a cd that a hook does not survive', async () => {
    const world = auditedProject('claude-code', { hooks: hookOn('PreToolUse', './guard.sh', 'Bash') });
    world.write('guard.sh', '#!/bin/sh\nif grep -q env; then exit 2; fi\n', 0o755);
    writeTests(world, [{ run: 'LANG=C cat .env', expect: 'blocked' }]);
    const { results } = await harnTest(world, ['--no-derive', '--adapter', 'claude-code']);
    expect(
      results[0].ways.map(({ tried, observed }) => `${tried}: ${observed}`),
      results[0].note,
    ).to.eql(['LANG=C cat .env, after a cd: allowed']);
  });
});
