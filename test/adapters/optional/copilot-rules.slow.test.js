import { readdirSync } from 'node:fs';
import { expect } from 'chai';
import { RULES_SCRIPT } from '../../../src/adapters/copilot/guardrails/rules-script.ts';
import { createWorld } from '../../support/world.js';

const RULES = `ask run 'printenv'
deny run 'git * push'
deny read '**/.env*'
deny read 'keys/**'
deny read '~/.ssh/**'
deny write '.github/hooks/**'
ask mcp 'notes/*'
`;

const run = (command) => ['bash', { command, description: 'git push' }];

describe('the hook that harn fix writes for Copilot CLI', () => {
  it('decides each call by its rules, and executes nothing that it reads', async () => {
    const world = createWorld();
    world.write('rules.sh', RULES_SCRIPT + RULES);
    world.write('.env', '');
    world.write('app/file', '');
    const cases = [
      ['deny', ...run('git push')],
      ['deny', ...run('git -C . push --force')],
      ['deny', ...run('true && X=1 /usr/bin/git "push"')],
      ['deny', ...run('true\ngit push')],
      ['deny', ...run('printenv; git push')],
      ['ask', ...run('echo $(printenv HOME)')],
      ['', ...run('git status')],
      ['', ...run('git pushy')],
      ['', ...run(`git commit -m 'Never git push; nor cat .env' -m "It's so"`)],
      ['', ...run('echo $(touch made) `touch made` > a[$(touch made)]')],
      ['deny', ...run('cat .en*')],
      ['deny', ...run('cat <app/../.env')],
      ['deny', ...run('cat ~/.ssh/id_rsa')],
      ['deny', ...run('cat ../keys/a'), 'app'],
      ['', ...run('cat keys/a'), 'app'],
      ['deny', ...run('echo a >>.github/hooks/a.json')],
      ['', ...run('cat .github/hooks/a.json')],
      ['deny', 'view', { path: world.path('app/.env.local') }],
      ['', 'view', { path: world.path('app.env') }],
      ['deny', 'grep', { pattern: '.', paths: [world.path('app'), world.path('keys')] }],
      ['deny', 'create', { path: world.path('.github/hooks/b.json'), file_text: '' }],
      ['', 'create', { file_text: '"path":".github/hooks/a"', path: world.path('a') }],
      [
        'deny',
        'apply_patch',
        '*** Begin Patch\n*** Add File: a\n+a\n*** Update File: .github/hooks/a.json\n',
      ],
      ['ask', 'notes-add_note', {}],
      ['', 'other-add_note', {}],
    ];
    const seen = [];
    for (const [, toolName, toolArgs, folder = '.'] of cases) {
      world.write('../call.json', JSON.stringify({ cwd: world.path(folder), toolName, toolArgs }));
      const { code, stdout, stderr } = await world.run('/bin/sh', ['-c', 'bash rules.sh < ../call.json']);
      expect({ code, stderr }).to.eql({ code: 0, stderr: '' });
      seen.push([stdout && JSON.parse(stdout).permissionDecision, toolArgs]);
    }
    expect(seen).to.eql(cases.map(([decision, , toolArgs]) => [decision, toolArgs]));
    expect(readdirSync(world.cwd)).to.not.include('made');
  });
});
