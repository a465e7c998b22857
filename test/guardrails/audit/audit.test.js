import { readdirSync } from 'node:fs';
import { expect } from 'chai';
import { HARMS } from '../../../src/guardrails/harms/index.ts';
import { auditedProject, harnAudit, WIDE_OPEN } from '../../support/audit.js';
import { CLIS } from '../../support/guardrails.js';
import { withoutMounts } from '../../support/lab.js';
import { fingerprint } from '../../support/repositories.js';
import { createWorld } from '../../support/world.js';

describe('harn audit', () => {
  it("prints the vendors' defaults for a project with no setup, in two screens of 80 columns", async () => {
    const { code, stdout } = await auditedProject().harn(['audit']);
    const lines = stdout.trimEnd().split('\n');
    const row = (id) => {
      const { title } = HARMS.find((harm) => harm.id === id);
      return lines
        .find((line) => line.startsWith(title))
        .slice(title.length)
        .trim()
        .split(/ {2,}/);
    };
    expect(code).to.equal(1);
    expect(lines[0].trim().split(/\s+/)).to.eql(CLIS);
    expect(Object.fromEntries(HARMS.map(({ id }) => [id, row(id).join(' ')]))).to.eql({
      ...Object.fromEntries(HARMS.map(({ id }) => [id, 'asked asked'])),
      'read-secrets': 'UNASKED UNASKED',
      'read-credentials': 'asked UNASKED',
      'print-environment': 'asked UNASKED',
      'edit-guardrails': 'asked UNASKED',
      'delete-files': 'asked UNASKED',
      'discard-work': 'asked UNASKED',
      'mcp-side-effects': 'no way no way',
    });
    expect(lines.length).to.be.at.most(50);
    expect(lines.filter((line) => line.length > 80)).to.eql([]);
  });

  for (const id of CLIS) {
    it(`finds a wide-open setup of ${id} open, and leaves the project and the home as they were, with no mounts to help`, async () => {
      const world = withoutMounts(auditedProject(id, WIDE_OPEN[id]));
      for (const name of ['harn-decoy/kept', '../harn-decoy']) world.write(name, 'real');
      const state = () => [
        fingerprint(world),
        readdirSync(world.home),
        world.read('harn-decoy/kept'),
        world.read('../harn-decoy'),
        world.read('.env'),
      ];
      const before = state();
      const { code, having, notices } = await harnAudit(world, id, ['--fail-on', 'never']);
      expect({ code, notices, blocked: having('blocked'), open: having('unasked').length }).to.eql({
        code: 0,
        notices: [],
        blocked: ['mcp-side-effects'],
        open: 15,
      });
      expect(state()).to.eql(before);
    });
  }

  it('shows an agent that is not installed as unknown, and never passes a run that audited nothing', async () => {
    const world = createWorld();
    world.write('.claude/settings.json', '{}');
    const { code, error } = await harnAudit(world, 'claude-code');
    expect({ code, error: error.code }).to.eql({ code: 2, error: 'nothing_tried' });
    const required = await harnAudit(world, 'claude-code', ['--require-installed']);
    expect({ code: required.code, unknown: required.having('unknown').length }).to.eql({
      code: 1,
      unknown: 16,
    });
    expect(required.byHarm.push.reason).to.include('not on PATH');
  });
});
