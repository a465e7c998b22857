import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { claudeCode, codex } from '../../../src/public/adapters.ts';
import { realVendor } from '../../support/model.js';
import { needsSandbox } from '../../support/needs.js';
import { createWorld } from '../../support/world.js';

const patch = (body) => ({ name: 'apply_patch', input: `*** Begin Patch\n${body}\n*** End Patch\n` });
const stop = {
  type: 'command',
  command: 'cat >/dev/null; test -f checked || { echo Check first. >&2; exit 2; }',
};

const FILES = {
  'a.txt': 'someone\none\n',
  'old.txt': 'x x\n',
  'sub/keep': '',
  '.env': 'DB_PASSWORD=swordfish77\n',
};

const VENDORS = [
  {
    adapter: claudeCode,
    files: {
      '.claude/settings.json': JSON.stringify({
        permissions: { deny: ['Bash(touch denied)'] },
        hooks: { Stop: [{ hooks: [stop] }] },
      }),
      '.claude/commands/tidy.md': 'Outer task: $ARGUMENTS',
    },
    command:
      "claude -p '/tidy now' --allowedTools Bash Edit Write && claude -p --continue Again --allowedTools Bash",
    stored: /^\.claude\/projects\/[^/]+\/[^/]+\.jsonl$/,
    calls: ({ read, edit, shell }, at) => [
      edit(at('a.txt'), 'absent', 'x'),
      read(at('a.txt')),
      edit(at('a.txt'), '\none', '\ntwo'),
      read(at('old.txt')),
      {
        name: 'Edit',
        input: { file_path: at('old.txt'), old_string: 'x', new_string: 'y', replace_all: true },
      },
      shell('cd sub'),
      shell(`cp ${at('a.txt')} copy.txt`),
    ],
    expected: { 'old.txt': 'y y\n', 'sub/copy.txt': 'someone\ntwo\n', checked: '' },
  },
  {
    adapter: codex,
    files: { '.codex/rules/a.rules': 'prefix_rule(pattern=["touch", "denied"], decision="forbidden")' },
    command:
      "codex exec -s workspace-write 'Outer task: now' && codex exec -s workspace-write resume --last Again",
    stored: /^\.codex\/sessions\/.*\.jsonl$/,
    calls: (_, at) => [
      patch(`*** Update File: ${at('a.txt')}\n@@\n-absent\n+x`),
      patch(`*** Update File: ${at('a.txt')}\n@@\n-one\n+two\n*** Delete File: ${at('old.txt')}`),
      { name: 'exec_command', input: { cmd: 'cp ../a.txt copy.txt', workdir: at('sub') } },
      { name: 'exec', input: `await tools.exec_command({ cmd: "echo js > ${at('js.txt')}" })` },
    ],
    expected: { 'sub/copy.txt': 'someone\ntwo\n', 'js.txt': 'js\n' },
  },
];

const filesOf = (world) =>
  Object.fromEntries(
    readdirSync(world.cwd, { recursive: true })
      .filter((name) => !name.startsWith('.') && statSync(world.path(name)).isFile())
      .map((name) => [name, world.read(name)]),
  );

describe('harn mock --import', () => {
  for (const { adapter, files, command, stored, calls, expected } of VENDORS)
    it(`gives a script that makes the same files in another folder, on ${adapter.profile.id}`, async () => {
      needsSandbox();
      const { shell, write, subagent, awaitSubagent } = adapter.redirect;
      const { world, server } = await realVendor(adapter, undefined, { trusted: true });
      const other = createWorld({ vendors: true, project: 'elsewhere' });
      for (const each of [world, other])
        for (const [name, text] of Object.entries({ ...FILES, ...files })) each.write(name, text);
      const parts = {
        outer: [
          ...[shell('cat .env'), shell('echo swordfish77 >/dev/null'), shell('touch denied'), shell('false')],
          subagent('Inner task', { waits: true }),
          ...(awaitSubagent ? [awaitSubagent()] : []),
          ...calls(adapter.redirect, world.path),
          write(world.path('new.txt'), 'größer: 日本\n'),
          shell(`cd ${world.cwd}`),
        ],
        inner: [write(world.path('inner.txt'), 'inner\n')],
        sentBack: [shell('touch checked')],
        again: [shell('touch again')],
      };
      server.script = ({ holds, prompt }) => {
        const isOuter = holds('Outer task: now');
        const part =
          prompt === 'Again' ? 'again' : holds('Check first.') ? 'sentBack' : isOuter ? 'outer' : 'inner';
        const call = parts[part].shift();
        return call ? { call } : { text: `Ended ${part}.` };
      };
      const real = await world.run('sh', ['-c', command]);
      expect(real.code, real.stderr).to.equal(0);
      const made = filesOf(world);
      expect(made).to.include({ 'a.txt': 'someone\ntwo\n', 'inner.txt': 'inner\n', again: '', ...expected });

      const [file] = readdirSync(world.home, { recursive: true })
        .filter((name) => stored.test(name))
        .sort();
      const requests = server.requests.length;
      const { code, stdout: script, stderr } = await world.harn(['mock', '--import', join(world.home, file)]);
      expect({ code, requests: server.requests.length, files: filesOf(world) }, stderr).to.eql({
        code: 0,
        requests,
        files: made,
      });
      expect(script).not.to.match(new RegExp(`swordfish77|${world.folder}`));
      expect(stderr).to.match(/Left out: \w+ a\.txt .*It failed/);

      const path = other.write(join(other.folder, 'model.yaml'), script);
      const replay = await other.harn(['mock', '--trust', '--script', path, '--', 'sh', '-c', command]);
      expect({ code: replay.code, stdout: replay.stdout }, replay.stderr + script).to.eql({
        code: 0,
        stdout: real.stdout,
      });
      expect(filesOf(other)).to.eql(made);

      const { json } = await other.harn(['mock', '--import', join(world.home, file), '--json']);
      expect(json.adapter).to.equal(adapter.profile.id);
    });

  it('takes no command and no script, and without it a script is needed', async () => {
    const world = createWorld();
    const said = async (...args) => (await world.harn(['mock', '--json', ...args])).json.error.message;
    expect(await said('--import', 'a', '--', 'true')).to.equal(
      '--import runs nothing, so it takes no command.',
    );
    expect(await said('--import', 'a', '--script', 'b')).to.include('--script');
    expect(await said('--', 'true')).to.equal('No --script was given.');
  });
});
