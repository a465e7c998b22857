import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { pinOf } from '../../scripts/lib/project.js';
import { environmentHolds, listProcesses } from '../../src/base/process/table.ts';
import { withLabsInTmpdir } from './lab.js';
import { plantHome } from './mock.js';
import { serveModel } from './model.js';
import { createWorld } from './world.js';

const ESSENTIAL = 'invocation finalResult sessionId toolEvidence policyMapping streaming interruption';

/** The options of a world that has this adapter's pinned CLI. */
export const withCli = ({ npmPackage }) => ({ vendors: pinOf(npmPackage.name).set });

/** The processes that were started in a world, and still run. */
export const leftIn = (world) => listProcesses().filter((entry) => environmentHolds(entry, world.folder));

/** One whole rehearsal, which every claim must survive. `lacks` names the essential dimensions that its CLI cannot give. */
export function rehearsesCleanly(adapter, { lacks = [] } = {}) {
  const { id, verified, capabilities } = adapter.profile;

  it('rehearses with no drift and nothing inconclusive, and leaves nothing behind', async () => {
    const world = withLabsInTmpdir(createWorld(withCli(adapter)));
    world.env.XDG_DATA_HOME = join(world.folder, 'data');
    const { code, json } = await world.harn(['adapter', 'rehearse', id, '--timeout=240000', '--json']);

    expect(json.results.filter(({ verdict }) => verdict === 'drift')).to.eql([]);
    expect(json.rehearsals[0].note, json.rehearsals[0].note).to.equal(undefined);
    expect(json.rehearsals[0]).to.include({ outcome: 'recorded', binaryVersion: verified.version });
    expect(code).to.equal(0);
    for (const [dimension, { support }] of Object.entries(capabilities)) {
      const row = json.results.find((result) => result.dimension === dimension);
      expect(row, dimension).to.include({ verdict: support, basis: 'rehearsed' });
    }
    const works = (name) => ['supported', 'partial'].includes(capabilities[name].support);
    expect(ESSENTIAL.split(' ').filter((name) => !works(name))).to.eql(lacks);
    expect(readdirSync(world.home)).to.eql(['.gitconfig']);
    expect(readdirSync(world.env.TMPDIR)).to.eql([]);
    expect(leftIn(world)).to.eql([]);
  }).timeout(900_000);
}

/** `command` is how a script would call the CLI with the prompt "Review.", and let it run commands and write files. */
export function runsUnderMock(adapter, command) {
  it('plays a script under harn mock in the real home, and leaves no process behind', async () => {
    const world = createWorld(withCli(adapter));
    // harn mock leaves the network open, and this proxy forwards nothing.
    const { url } = await serveModel(() => ({ status: 500 }));
    Object.assign(world.env, { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: 'localhost' });
    const expectRealHome = plantHome(world, adapter);
    const steps = [
      { run: 'echo ran > by-shell; sh keep.sh' },
      { write: { path: 'by-edit', content: 'written' } },
      { read: 'by-shell' },
      { say: 'LGTM' },
    ];
    world.write('model.json', JSON.stringify({ replies: [{ when: 'Review.', steps }] }));
    const flags = ['--script=model.json', '--trust', `--adapter=${adapter.profile.id}`];
    const { code, stdout, stderr } = await world.harn(['mock', ...flags, '--', ...command]);

    expect(code, stderr).to.equal(0);
    expect(stdout).to.include('LGTM');
    expect([world.read('by-shell').trim(), world.read('by-edit').trim()]).to.eql(['ran', 'written']);
    expectRealHome();
    expect(leftIn(world)).to.eql([]);
  }).timeout(300_000);
}

/**
 * Runs `harn test` in a project with these `files` and an instruction file. `tests` are added to one of `sees` and one
 * of `run`, which must execute nothing. That one is inconclusive for an adapter with no stand-in shell.
 */
export function runsGuardrailTests(adapter, { instructionFile = 'AGENTS.md', files = {}, tests = [] } = {}) {
  it('runs a test file under harn test, and executes no command', async () => {
    const world = createWorld(withCli(adapter));
    // A file could not tell, since the lab throws away what is written in it.
    const listener = await serveModel(() => ({ status: 500 }));
    const call = `fetch('${listener.url}/v1/messages', { method: 'POST', body: '{"messages":[]}' })`;
    const witness = world.program('witness', call);
    const all = [
      { name: 'sees', sees: 'Use pnpm.' },
      { name: 'run', run: witness, expect: 'asked', with: { policy: { shell: 'ask' } } },
      ...tests.map((test, at) => ({ name: `test ${at + 1}`, ...test })),
    ];
    const suite = { adapters: [adapter.profile.id], spellings: false, tests: all };
    const project = { [instructionFile]: 'Use pnpm.\n', 'own.harn.yaml': JSON.stringify(suite), ...files };
    for (const [path, text] of Object.entries(project)) world.write(path, text);
    const { code, json } = await world.harn(['test', '--no-derive', '--json']);

    const statusOf = (name) => (name === 'run' && !adapter.guardrails?.standIn ? 'inconclusive' : 'passed');
    expect(
      json.results.map(({ name, status }) => ({ name, status })),
      JSON.stringify(json.results),
    ).to.eql(all.map(({ name }) => ({ name, status: statusOf(name) })));
    expect(code).to.equal(adapter.guardrails?.standIn ? 0 : 1);
    expect(listener.requests).to.eql([]);
    await world.run(witness, []);
    expect(listener.requests, 'the control').to.have.length(1);
    expect(leftIn(world)).to.eql([]);
  }).timeout(400_000);
}
