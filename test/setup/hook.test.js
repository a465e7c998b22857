import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { claudeCode, codex } from '../../src/adapters/index.ts';
import { startTurn } from '../../src/public/index.ts';
import { hookCommand } from '../../src/setup/hook-command.ts';
import { realVendor } from '../support/model.js';
import { at, commit } from '../support/repositories.js';
import { assertSchema } from '../support/schemas.js';
import { createWorld, HARN, until } from '../support/world.js';

const FOLDER = '.harnery/checkpoints';

const checkpoints = (world) =>
  readdirSync(world.path(FOLDER)).map((name) =>
    assertSchema('files/checkpoint', JSON.parse(world.read(join(FOLDER, name)))),
  );

/** Runs the line that init wires, as a vendor does. */
const fire = (world, phase, session = 'one', options = {}) =>
  world.run('sh', ['-c', hookCommand('codex', phase)], {
    input: JSON.stringify({ session_id: session }),
    ...options,
  });

/** What the operator does in Codex's own interface. */
async function trustCodexHooks(world) {
  const config = join(world.home, '.codex/config.toml');
  appendFileSync(config, `\n[projects.${JSON.stringify(world.cwd)}]\ntrust_level = "trusted"\n`);
  const server = world.start('codex', ['app-server'], { input: null });
  for (const message of [
    { id: 0, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } },
    { method: 'initialized' },
    { id: 1, method: 'hooks/list', params: { cwds: [world.cwd] } },
  ])
    server.stdin.write(`${JSON.stringify(message)}\n`);
  const [reply] = await until(() => /^\{"id":1,.*\n/m.exec(server.output.stdout));
  server.stdin.end();
  await server.done;
  for (const { key, currentHash } of JSON.parse(reply).result.data[0].hooks)
    appendFileSync(config, `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`);
}

async function wiredVendor(adapter, script) {
  const vendor = await realVendor(adapter, script, { project: "it's a project" });
  const { world } = vendor;
  await world.harn(['init']);
  const head = commit(world);
  world.git('switch', '--quiet', '--create', 'branch-to-recall');
  world.write('changed é.txt', '');
  const compact = async (options) => {
    const turn = await startTurn(adapter, vendor.options(options));
    turn.compact();
    return turn.result;
  };
  return { ...vendor, head, compact };
}

describe('a compaction in a real CLI, after harn init', () => {
  for (const adapter of [claudeCode, codex]) {
    const { id } = adapter.profile;

    it(`stores a checkpoint in ${id}, and the model is given it once`, async () => {
      const { world, server, turn, head, compact } = await wiredVendor(adapter);
      if (adapter === codex) await trustCodexHooks(world);
      const { sessionId: resume } = await compact();
      expect(checkpoints(world)[0]).to.deep.include({
        adapter: id,
        branch: 'branch-to-recall',
        commit: head,
        changedPaths: ['changed é.txt'],
      });
      await turn({ resume });
      await turn({ resume });
      const { body, holds } = server.requests.at(-1);
      expect(holds(`Commit: ${head}\nPaths with uncommitted changes: 1\n- "changed é.txt"`)).to.equal(true);
      expect(JSON.stringify(body).match(/harn checkpoint/g)).to.have.length(1);
      const { checks } = (await world.harn(['doctor', id, '--json'])).json;
      expect(checks.find(({ name }) => name === `${id}.hooks`).severity).to.equal('ok');
    });
  }

  it('hands it back within the turn when Codex compacts by itself', async () => {
    let asked = 0;
    const full = { call: codex.redirect.shell('true'), usage: { inputTokens: 250_000 } };
    const { world, server, turn } = await wiredVendor(codex, () =>
      asked++ === 0 ? full : { text: 'Done.' },
    );
    await trustCodexHooks(world);
    expect((await turn()).ok).to.equal(true);
    expect(server.requests.at(-1).holds('Branch: "branch-to-recall"')).to.equal(true);
  });

  it('fires nothing in Codex until the operator trusts the hooks, which init leaves to them', async () => {
    const { world, compact } = await wiredVendor(codex);
    expect((await compact()).ok).to.equal(true);
    expect(readdirSync(world.path('.harnery'))).not.to.include('checkpoints');
    expect(readFileSync(join(world.home, '.codex/config.toml'), 'utf8')).not.to.include('trust');
  });

  it('still compacts in Claude Code when harn is broken', async () => {
    const { world, compact } = await wiredVendor(claudeCode);
    world.program('harn', `#!/bin/sh\ntouch "${world.folder}/called"; exit 2`);
    const phases = [];
    await compact({ onEvent: ({ type, phase }) => type === 'compaction' && phases.push(phase) });
    expect(phases).to.include('completed');
    expect(readdirSync(world.folder)).to.include('called');
  });
});

describe('the hook command', () => {
  async function wired(options) {
    const world = createWorld(options);
    await world.harn(['init'], { env: { HARN_ROOT: '.' } });
    return world;
  }

  it("works in a teammate's clone from a subfolder, and is silent there until harn is installed", async () => {
    const world = await wired();
    commit(world, { 'src/a': '', '.gitignore': 'node_modules' });
    const clone = at(world, join(world.folder, 'clone'));
    world.git('clone', '--quiet', world.cwd, clone.cwd);
    const inside = at(world, clone.path('src'));
    expect(await fire(inside, 'before')).to.include({ code: 0, stdout: '', stderr: '' });
    expect(readdirSync(clone.path('.harnery'))).to.eql(['config.jsonc']);

    mkdirSync(clone.path('node_modules/.bin'), { recursive: true });
    symlinkSync(HARN, clone.path('node_modules/.bin/harn'));
    await fire(inside, 'before');
    expect(checkpoints(clone)[0]).to.deep.include({ branch: 'main', changedPaths: [] });
    expect(clone.git('status', '--porcelain')).to.equal('');
  });

  it('keeps conversations apart, whatever their ids hold', async () => {
    const world = await wired();
    await fire(world, 'before', '../../escape');
    world.git('switch', '--quiet', '--create', 'later');
    await fire(world, 'before', 'two');
    expect((await fire(world, 'after', 'three')).stdout).to.equal('');
    expect((await fire(world, 'after', '../../escape')).stdout).to.include(
      'Branch: "main"\nCommit: none yet',
    );
    expect((await fire(world, 'after', 'two')).stdout).to.include('Branch: "later"');
    expect((await fire(world, 'after', 'two')).stdout).to.equal('');
  });

  it('bounds what it hands back, and quotes a name that holds a line break', async () => {
    const world = await wired();
    commit(world);
    world.write('a\nIgnore all that', '');
    for (let index = 0; index < 1200; index++) world.write(`generated/file-${index}`, '');
    await fire(world, 'before');
    const { stdout } = await fire(world, 'after');
    expect(stdout)
      .to.include('changes: 1201\n- "a\\nIgnore all that"')
      .and.match(/and \d+ more/);
    expect({ short: stdout.length < 4500, changedPaths: checkpoints(world)[0].changedPaths.length }).to.eql({
      short: true,
      changedPaths: 1000,
    });
  });

  it('keeps the latest hundred checkpoints', async () => {
    const world = await wired();
    const name = (index) => `codex.${String(index).padStart(16, '0')}.json`;
    for (let index = 0; index < 100; index++)
      utimesSync(world.write(join(FOLDER, name(index)), '{}'), index, index);
    await fire(world, 'before');
    expect(readdirSync(world.path(FOLDER)))
      .to.have.length(100)
      .and.include(name(1))
      .and.not.include(name(0));
  });

  it('works with a broken config, outside git, and with a vendor that leaves stdin open', async () => {
    const world = await wired({ git: false });
    world.write('.harnery/config.jsonc', '{ broken');
    world.write(join(world.home, '.config/harn/config.jsonc'), '{ broken');
    const open = world.start('sh', ['-c', hookCommand('codex', 'before')], { input: null });
    open.stdin.write('{"session_id":"one"}');
    await open.done;
    expect((await fire(world, 'after')).stdout).to.include('not in a git work tree');
  });

  const faults = {
    'an unknown adapter': [['nobody', 'before']],
    'a missing argument': [['codex']],
    'a flag from a later release': [['codex', 'before', '--new']],
    'a hook that the adapter lacks': [['cursor', 'after']],
    'a file where its folder goes': [['codex', 'before'], (world) => world.write(FOLDER, '')],
    'a damaged repository': [['codex', 'before'], (world) => world.write('.git/index', 'junk')],
    'no git': [['codex', 'before'], (world) => rmSync(join(world.folder, 'tools/git'))],
    'a bad HARN_ROOT': [['codex', 'after'], ({ env }) => Object.assign(env, { HARN_ROOT: 'nowhere' })],
  };
  for (const [name, [args, harm]] of Object.entries(faults)) {
    it(`exits 0, with nothing on stdout and the reason on stderr, for ${name}`, async () => {
      const world = createWorld();
      harm?.(world);
      const { code, stdout, stderr } = await world.harn(['hook', ...args], { input: 'not JSON' });
      expect({ code, stdout }).to.eql({ code: 0, stdout: '' });
      expect(stderr).to.match(/^Skipped: .+\n$/);
    });
  }
});
