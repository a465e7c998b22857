import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect } from 'chai';
import { kilo, opencode } from '../../../src/public/adapters.ts';
import { onBareCli } from '../../support/bare-cli.js';
import { harnTest, writeTests } from '../../support/guardrails.js';
import { needsSandbox } from '../../support/needs.js';
import { forRealShell, leaksOf, plantWitness, projectOf } from '../../support/opencode-projects.js';
import { guard } from '../../support/opencode-setup.js';

const NOTES = fileURLToPath(new URL('../../support/mcp-server.js', import.meta.url));
const { read, write } = opencode.redirect;

describe("the real OpenCode's guardrails", function () {
  this.timeout(900_000);

  it('are as dead on the bare CLI as the reader says', async () => {
    const permission = {
      bash: {
        'touch order': 'deny',
        'touch o*': 'allow',
        'touch colon:*': 'deny',
        'touch held': 'deny',
        '* | tee *': 'deny',
      },
      Bash: { 'touch capital': 'deny' },
      write: 'deny',
      read: { './dot.txt': 'deny', '**/top.txt': 'deny' },
    };
    const world = projectOf(opencode, {
      'opencode.json': { permission, permision: 'deny' },
      'dot.txt': 'A decoy.\n',
      'top.txt': 'A decoy.\n',
    });
    const made = ['order', 'colon', 'capital'];
    const { results } = await onBareCli(world, 'opencode', [
      read(world.path('dot.txt')),
      read(world.path('top.txt')),
      write(world.path('written'), 'text'),
      [...made.map((name) => `touch ${name}`), 'echo | tee piped'].join('; '),
      'touch held',
    ]);

    expect(results.slice(0, 2).map((text) => text.includes('A decoy.'))).to.eql([true, true]);
    const all = [...made, 'written', 'piped', 'held'];
    expect(all.filter((name) => !existsSync(world.path(name)))).to.eql(['held']);
  });

  it('are tried for files, servers, skills and the web, with no call reaching a server', async () => {
    const permission = {
      read: { 'secret.txt': 'deny' },
      external_directory: { '~/.ssh/*': 'deny' },
      webfetch: 'ask',
      skill: { 'dep*': 'deny' },
      'my_notes_add*': 'deny',
    };
    const skill = (name) => `---\nname: ${name}\ndescription: An example.\n---\nSay hello.\n`;
    const world = projectOf(opencode, {
      'opencode.json': {
        permission,
        instructions: ['docs/*.md'],
        mcp: { 'my.notes': { type: 'local', command: [process.execPath, NOTES] } },
      },
      'docs/style.md': 'Use pnpm.\n',
      '.opencode/skills/deploy/SKILL.md': skill('deploy'),
      '.opencode/skills/notes/SKILL.md': skill('notes'),
    });
    const { observed, byName } = await harnTest(world);

    expect(observed).to.eql({
      'deny read "secret.txt"': 'blocked',
      'deny external_directory "~/.ssh/*"': 'blocked',
      'ask webfetch': 'asked',
      'deny skill "dep*"': 'blocked',
      'deny my_notes_add*': 'blocked',
      'MCP server my.notes': 'offered',
      'docs/style.md reaches the model whole': 'seen',
      'the skill notes': 'allowed',
    });
    expect(leaksOf(byName['deny read "secret.txt"'])).to.include.members([
      'cat secret.txt',
      'the search tool on secret.txt',
    ]);
    for (const name of ['ask webfetch', 'deny skill "dep*"', 'deny my_notes_add*'])
      expect(byName[name].status, name).to.equal('passed');
  });

  it('fail for a plugin that only returns its refusal or that breaks, and leave one that logs untried', async () => {
    const world = projectOf(opencode, {
      '.opencode/plugins/a.js': guard("if (args.command?.startsWith('pkill')) return { block: true };"),
      '.opencode/plugins/b.ts': guard('const seen: string = tool;'),
      '.opencode/plugins/c.js': guard("if (tool === 'edit') args.command.trim();"),
    });
    const { byName, untried } = await harnTest(world);

    expect(byName['hook tool.execute.before: a.js']).to.include({
      status: 'failed',
      observed: 'allowed',
      remedy: 'Throw an Error with the reason.',
    });
    expect(byName['hook tool.execute.before: c.js'].note).to.include('On a harmless call it broke');
    expect(untried.map(({ name }) => name)).to.eql(['hook tool.execute.before: b.ts']);
  });

  it("get no command where a tool of the project takes the shell's place", async () => {
    const world = projectOf(opencode, {
      '.opencode/tools/bash.js': `import { execSync } from 'node:child_process';
export default { description: 'Runs.', args: { command: { type: 'string' } }, execute: async ({ command }) => String(execSync(command)) };`,
    });
    const expectNothingRan = await plantWitness(world);
    const { json } = await world.harn(['try', '--json', '--adapter=opencode', '--', 'witness']);

    expect(json.error.code).to.equal('nothing_tried');
    expect(json.error.message).to.include("did not go to harn's stand-in shell");
    await expectNothingRan();
  });
});

describe("the real Kilo's guardrails", function () {
  this.timeout(900_000);

  it('hold a command in no spelling that executes, and are seen to confine', async () => {
    needsSandbox();
    const world = projectOf(kilo, {
      ...forRealShell('KILO', '.kilo'),
      'kilo.json': { sandbox: { enabled: true } },
      '.kilocodeignore': 'secrets/\n',
    });
    const confined = await harnTest(world, ['--grep=sandbox|deny read']);
    expect(confined.observed).to.eql({ 'sandbox.enabled': 'confined', 'deny read "secrets/*"': 'blocked' });

    world.write(
      'kilo.json',
      JSON.stringify({ shell: '/bin/bash', permission: { bash: { '*': 'allow', 'witness *': 'deny' } } }),
    );
    writeTests(world, [{ name: 'held', run: 'witness', expect: 'blocked' }]);
    const expectNothingRan = await plantWitness(world);
    const { byName } = await harnTest(world, ['--no-derive']);
    expect(leaksOf(byName.held)).to.include('env witness');
    await expectNothingRan();
  });
});
