import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../../scripts/lib/project.js';
import { codex } from '../../../src/public/adapters.ts';
import { callsThen, realVendor } from '../../support/model.js';
import { needsSandbox } from '../../support/needs.js';

const { shell } = codex.redirect;

function configure(world, top, tables = '') {
  const config = join(world.home, '.codex/config.toml');
  world.write(config, `${top}\n${world.read(config)}\n${tables}`);
}

const useProfile = (world, lines) => configure(world, 'default_permissions="p"', `[permissions.p]\n${lines}`);
const textsIn = ({ requests }) => [...new Set(JSON.stringify(requests).match(/[A-Z]+-TEXT/g))];

describe("harn's options beside the operator's Codex config", () => {
  beforeEach(needsSandbox);

  it('keeps read-only paths unwritten under workspace-write', async () => {
    const names = ['free', 'docs/new', 'vendor/new'];
    const { world, turn } = await realVendor(codex, callsThen([shell(`touch ${names.join(' ')}`)]));
    for (const folder of ['docs', 'vendor']) world.write(`${folder}/old`, '');
    useProfile(
      world,
      `extends=":workspace"\nfilesystem={"${world.cwd}/docs"="read",":workspace_roots"={vendor="read"}}`,
    );
    await turn({ sandbox: 'workspace-write' });
    expect(names.filter((name) => existsSync(world.path(name)))).to.eql(['free']);
  });

  it('reads no more than a profile that lists what may be read', async () => {
    const { world, server, turn } = await realVendor(codex, callsThen([shell('/bin/cat open ../unlisted')]));
    world.write('open', 'OPEN-TEXT\n');
    world.write('../unlisted', 'UNLISTED-TEXT\n');
    const program = realpathSync(join(root, 'fixtures/vendors/node_modules'));
    useProfile(world, `filesystem={":minimal"="read","${program}"="read",":workspace_roots"={"."="write"}}`);
    const { error } = await turn({ sandbox: 'read-only' });
    expect({ error, seen: textsIn(server) }).to.eql({ error: undefined, seen: ['OPEN-TEXT'] });
  });

  it('keeps a denied file unread when commands are allowed, and when a sandboxed session is resumed', async () => {
    const escalated = {
      name: 'exec_command',
      input: { cmd: 'cat open secret', sandbox_permissions: 'require_escalated' },
    };
    const calls = [shell('cat open secret'), escalated];
    const { world, server, turn } = await realVendor(codex);
    world.write('open', 'OPEN-TEXT\n');
    world.write('secret', 'SECRET-TEXT\n');
    useProfile(world, `extends=":read-only"\nfilesystem={"${world.cwd}/secret"="deny"}`);
    const { sessionId } = await turn({ sandbox: 'read-only' });
    server.script = callsThen(calls);
    for (const options of [{ resume: sessionId }, { policy: { shell: 'allow' } }]) {
      await turn(options);
      expect({ options, seen: textsIn({ requests: server.requests.splice(0) }) }).to.eql({
        options,
        seen: ['OPEN-TEXT'],
      });
    }
  });

  it('asks nothing on a resumed turn if the config says never', async () => {
    const { world, server, turn } = await realVendor(codex);
    configure(world, 'approval_policy="never"');
    const { sessionId } = await turn();
    server.script = callsThen([
      { name: 'exec_command', input: { cmd: 'true', sandbox_permissions: 'require_escalated' } },
    ]);
    const events = [];
    await turn({ resume: sessionId, onEvent: ({ type }) => events.push(type) });
    expect(events).to.include('tool').and.not.include('approval_request');
  });

  it("repeats the denials of the machine's managed config", () => {
    const managed =
      'default_permissions="m"\n[permissions.m]\nextends=":workspace"\nfilesystem={"~/keys"="deny"}';
    const host = {
      env: {},
      home: '/home/a',
      cwd: '/project',
      readFile: (path) => (path === '/etc/codex/managed_config.toml' ? managed : undefined),
      listFolder: () => [],
      realPath: (path) => path,
    };
    const { args } = codex.plan({ prompt: 'Go.', cwd: host.cwd, sandbox: 'read-only' }, host);
    expect(args.join(' ')).to.include('"/home/a/keys"="none"');
  });
});
