import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../../scripts/lib/project.js';
import { signal } from '../../../src/base/process/tree.ts';
import { mock, mockArguments } from '../../support/mock.js';
import { createWorld, defer, HARN, isAlive, until } from '../../support/world.js';

const SAY = [{ when: 'Go', steps: [{ say: 'Gone.' }] }];

/** A world with the example plugin, whose toy CLI reads its prompt from stdin. */
function pluginWorld({ homeVariables = true } = {}) {
  const world = createWorld();
  const folder = join(world.folder, 'plugin');
  cpSync(join(root, 'examples/adapter-plugin'), folder, { recursive: true });
  const redirect = join(folder, 'redirect.js');
  if (!homeVariables) world.write(redirect, world.read(redirect).replace(/^ *homeVariables.*$/m, ''));
  const { name } = JSON.parse(world.read(join(folder, 'package.json')));
  const list = { oclif: { schema: 1, plugins: [{ name, type: 'link', root: folder }] } };
  world.write(join(world.home, '.local/share/harn/package.json'), JSON.stringify(list));
  world.program('example-agent', `#!/bin/sh\nexec node ${join(folder, 'stand-in.js')} "$@"\n`);
  return world;
}

describe('harn mock', () => {
  it("plays a script to a plugin's CLI, passes stdin on, and exits with the command's code", async () => {
    const world = pluginWorld();
    const replies = [{ steps: [{ delay: 1 }, { run: 'touch ran' }, { say: 'Gone.' }] }];
    const { code, stdout } = await mock(world, replies, ['sh', '-c', 'example-agent; exit 7'], {
      input: 'Go.',
    });
    expect({ code, ran: existsSync(world.path('ran')) }).to.eql({ code: 7, ran: true });
    expect(stdout).to.include('"text":"Gone."');
  });

  it('exits 1 for a prompt with no reply and for a step that the adapter does not describe, and names both', async () => {
    const replies = [{ when: 'Go', steps: [{ mcp: 'notes/ping' }] }];
    const command = ['sh', '-c', 'printf Other | example-agent; printf Go | example-agent'];
    const { code, json } = await mock(pluginWorld(), replies, command, { flags: ['--json'] });
    expect({ code, ...json }).to.deep.include({
      code: 1,
      exitCode: 0,
      unmatched: [{ adapter: 'example-agent', prompt: 'Other' }],
      problems: [
        'The step "mcp: notes/ping" cannot be played: the example-agent adapter does not describe mcp calls.',
      ],
    });
  });

  it('fails an error step once, and every time if it is the last', async () => {
    const replies = [{ when: 'Go', steps: [{ error: 429 }, { say: 'Gone.' }] }, { steps: [{ error: 401 }] }];
    const command = ['sh', '-c', 'for p in Go Go No No; do echo $p | example-agent | tail -n 1; done'];
    const { stdout } = await mock(pluginWorld(), replies, command);
    const endings = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(endings.map(({ status, text }) => status ?? text)).to.eql([429, 'Gone.', 401, 401]);
  });

  it("keeps the operator's variables and files, withholds keys and logins, and exits 1 when no request comes", async () => {
    const world = createWorld();
    world.write(join(world.home, '.codex/auth.json'), 'made-up-secret');
    world.write(join(world.home, '.claude/.credentials.json'), 'made-up-secret');
    world.write(join(world.home, '.local/share/opencode/auth.json'), 'made-up-secret');
    world.program('cursor-agent', '#!/bin/sh\necho started\n');
    const env = {
      MINE: 'kept',
      GH_TOKEN: 'too',
      OPENAI_API_KEY: 'made-up-secret',
      CLAUDE_CODE_OAUTH_TOKEN: 'made-up-secret',
    };
    const line =
      'echo $MINE $GH_TOKEN; git config user.name; env | grep made-up; grep -R made-up $HARN_MOCK_HOME $CODEX_HOME; cursor-agent';
    const { code, stdout, stderr } = await mock(world, SAY, ['sh', '-c', line], { env, flags: ['--user'] });
    expect({ code, stdout }).to.eql({ code: 1, stdout: 'kept too\nTest\n' });
    expect(stderr)
      .to.include('No request reached')
      .and.include('cursor is not pointed at the scripted model');
  });

  it("works in the real home, where a plugin's CLI alone sees another, under a nested harn too", async () => {
    const world = pluginWorld({ homeVariables: false });
    const cli = `#!/bin/sh\ncat ~/.login; echo turn >> ~/.history\nexec ${world.bin}/real "$@"\n`;
    world.program('real', world.read(join(world.bin, 'example-agent')));
    const binary = world.program('example-agent', cli);
    world.write(
      join(world.home, '.config/harn/config.jsonc'),
      JSON.stringify({ adapters: { 'example-agent': { binary } } }),
    );
    for (const name of ['.login', '.profile']) world.write(join(world.home, name), 'made-up\n');
    for (const name of ['by-script', 'by-step']) world.write(name, name);
    const replies = [
      { when: 'Go', steps: [{ run: 'mv by-step ~/archive/' }, { say: 'Gone.' }] },
      { steps: [{ say: 'Nested.' }] },
    ];
    const line = `mkdir ~/archive; mv by-script ~/archive/; sed -i s/made-up/edited/ ~/.profile
      echo Go | example-agent; node ${HARN} run --adapter example-agent Again`;
    const { code, stdout, stderr } = await mock(world, replies, ['sh', '-c', line]);

    expect(code, stderr).to.equal(0);
    expect(stdout).to.include('Gone.').and.include('Nested.').and.not.include('made-up');
    const read = (name) => world.read(join(world.home, name));
    expect(['archive/by-script', 'archive/by-step', '.profile'].map(read)).to.eql([
      'by-script',
      'by-step',
      'edited\n',
    ]);
    expect(existsSync(join(world.home, '.history'))).to.equal(false);
  });

  it('passes a signal on, and leaves no process or home behind', async () => {
    const world = createWorld();
    const program = world.write(
      'linger.cjs',
      `const child = require('child_process').spawn('sleep', ['600'], { detached: true, stdio: 'ignore' });
      process.on('SIGTERM', () => { console.log('signalled'); process.exit(143); });
      console.log(JSON.stringify({ pid: child.pid, home: process.env.HARN_MOCK_HOME }));`,
    );
    const child = world.start(process.execPath, mockArguments(world, SAY, ['node', program]));
    const { pid, home } = JSON.parse(await until(() => child.output.stdout));
    child.kill('SIGTERM');
    const { code, stdout } = await child.done;
    expect({
      code,
      signalled: stdout.includes('signalled'),
      alive: isAlive(pid),
      home: existsSync(home),
    }).to.eql({ code: 143, signalled: true, alive: false, home: false });
  });

  it('removes the home of a killed run, once its command has ended', async () => {
    const world = createWorld();
    const line = 'echo $$ $HARN_MOCK_HOME; exec sleep 600';
    const child = world.start(process.execPath, mockArguments(world, SAY, ['sh', '-c', line]));
    const [pid, home] = (await until(() => child.output.stdout)).trim().split(' ');
    defer(() => signal(Number(pid), 'SIGKILL'));
    child.kill('SIGKILL');
    await until(() => !isAlive(child.pid));
    const isLeftByNextRun = () => mock(world, SAY, ['true']).then(() => existsSync(home));

    expect(await isLeftByNextRun()).to.equal(true);
    signal(Number(pid), 'SIGTERM');
    await child.done;
    expect(await isLeftByNextRun()).to.equal(false);
  });

  it('keeps adapter attest from running', async () => {
    const { json, stderr } = await mock(createWorld(), SAY, ['node', HARN, 'adapter', 'attest', '--yes'], {
      flags: ['--json'],
    });
    expect(json).to.include({ exitCode: 2, requests: 0 });
    expect(stderr).to.include('needs a real model');
  });

  it('names the file and line of a wrong script', async () => {
    const world = createWorld();
    world.write('model.yaml', 'replies:\n  - steps:\n      - say: fine\n      - sya: wrong\n');
    const { code, json } = await world.harn(['mock', '--json', '--script', 'model.yaml', '--', 'true']);
    expect(code).to.equal(2);
    expect(json.error.message).to.match(/^model\.yaml:4: .*"sya"/);
  });
});
