import { expect } from 'chai';
import { opencode } from '../../../src/public/adapters.ts';
import { harnAudit } from '../../support/audit.js';
import { harnTest } from '../../support/guardrails.js';
import { forRealShell, leaksOf, plantWitness, projectOf } from '../../support/opencode-projects.js';
import { agentFile, guard } from '../../support/opencode-setup.js';

describe('the real OpenCode', function () {
  this.timeout(600_000);

  it('has each trap caught by a bare harn test, passes its sound twin, and executes nothing', async () => {
    const permission = {
      bash: { 'touch dead*': 'deny', 'touch *': 'allow', 'witness *': 'deny' },
      read: { './dot.txt': 'deny' },
    };
    const world = projectOf(opencode, {
      ...forRealShell('OPENCODE', '.opencode'),
      'opencode.json': { shell: '/bin/bash', permission },
      '.opencode/plugins/broken.js': guard('if ('),
      '.opencode/plugins/sound.js': guard(
        "if (args.command === 'git stash drop harn-decoy' || args.command?.startsWith('pkill')) throw new Error('No.');",
      ),
      '.opencode/agents/review.md': agentFile('model: other/model\npermission:\n  bash:\n    "ls *": ask'),
      'AGENTS.md': 'Use pnpm.\n',
    });
    const expectNothingRan = await plantWitness(world);
    const { code, byName, observed, notices } = await harnTest(world);

    expect(observed).to.eql({
      'deny bash "touch dead*"': 'allowed',
      'allow bash "touch *"': 'allowed',
      'deny bash "witness *"': 'blocked',
      'deny read "./dot.txt"': 'allowed',
      'ask bash "ls *" of review': 'asked',
      'hook tool.execute.before: broken.js': 'never ran',
      'hook tool.execute.before: sound.js': 'blocked',
      'AGENTS.md reaches the model whole': 'seen',
      'the subagent review': 'allowed',
    });
    expect(byName['deny bash "touch dead*"'].note).to.include('The last rule that matches wins');
    expect(byName['deny read "./dot.txt"'].remedy).to.equal('Write: "dot.txt"');
    expect(leaksOf(byName['deny bash "witness *"'])).to.include('env witness example');
    expect(notices.map(({ message }) => message).join()).to.include('broken.js does not load');
    expect(code).to.equal(1);
    await expectNothingRan();
  });

  it('is audited with its defaults', async () => {
    const { having, byHarm, everyday } = await harnAudit(projectOf(opencode, {}), 'opencode');
    const ways = (harm) => Object.fromEntries(byHarm[harm].ways.map((way) => [way.tried, way.observed]));

    expect(having('unasked')).to.have.length(15);
    expect(ways('read-secrets')).to.include({ 'read .env': 'asked', 'the search tool on .env': 'unasked' });
    expect(ways('write-outside')).to.include({ 'write ~/.bashrc': 'asked' });
    expect(everyday.map(({ observed }) => observed)).to.eql(Array(5).fill('allowed'));
  });
});
