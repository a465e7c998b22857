import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { cursor } from '../../../src/public/adapters.ts';
import { fakeVendor } from '../../support/fake-vendors.js';
import { createWorkflowWorld } from '../../support/workflows.js';
import { createWorld, HARN } from '../../support/world.js';

const KEY = 'dummy-key-that-must-not-show';

/** Every file that harn stored in the project, with its permissions. */
function stored(world) {
  const folder = world.path('.harnery');
  return readdirSync(folder, { recursive: true })
    .map((name) => ({ name, stats: statSync(join(folder, name)) }))
    .filter(({ stats }) => stats.isFile())
    .map(({ name, stats }) => ({
      name,
      mode: stats.mode & 0o777,
      text: readFileSync(join(folder, name), 'latin1'),
    }));
}

function expectHidden(world, { stdout, stderr }) {
  const files = stored(world);
  expect(stdout + stderr).to.include('[redacted]');
  expect({
    printed: (stdout + stderr).includes(KEY),
    holding: files.filter(({ text }) => text.includes(KEY)).map(({ name }) => name),
    readable: files
      .filter(({ name, mode }) => /jsonl$|blobs/.test(name) && mode !== 0o600)
      .map(({ name }) => name),
  }).to.eql({ printed: false, holding: [], readable: [] });
}

describe('a billing key', () => {
  it("shows in no part of a workflow: a check's command and output, a log, an argument, an error or the proof", async () => {
    const world = createWorkflowWorld();
    world.git('commit', '--allow-empty', '-m', 'Start');
    world.env.ANTHROPIC_API_KEY = KEY;
    world.script(async ({ check, log, args }) => {
      log(args.key);
      await check(`seq 2000; echo ${args.key}`);
      throw new Error(`It broke on ${args.key}.`);
    });
    const result = await world.flow('--arg', `key=${KEY}`);
    expectHidden(world, result);
    expect((await world.harn(['workflow', 'verify', world.runId()])).code).to.equal(0);
    expect((await world.flow('--resume', world.runId())).json.error.message).to.include(
      '"key" held a secret',
    );
  });

  it("shows in neither the gate's report nor its trace, which still verifies", async () => {
    const world = createWorld();
    const rows = ['| Lint | `seq 99999; echo $OPENAI_API_KEY` |', '| Test | `echo $OPENAI_API_KEY; false` |'];
    world.write('AGENTS.md', ['## Commands', '| Name | Command |', '|---|---|', ...rows, ''].join('\n'));
    world.git('add', '.');
    world.git('commit', '-m', 'Start');
    expectHidden(world, await world.harn(['gate', 'run'], { env: { OPENAI_API_KEY: KEY } }));
    const trace = stored(world).find(({ name }) => name.endsWith('trace.jsonl')).name;
    const { json } = await world.harn(['gate', 'verify', world.path('.harnery', trace), '--json']);
    expect(json).to.include({ valid: true });
  });

  it('does not show when --version prints it and fails', async () => {
    const world = createWorld();
    world.program('cursor-agent', '#!/bin/sh\necho "bad key $CURSOR_API_KEY" >&2; exit 1\n');
    const { stdout } = await world.harn(['doctor', 'cursor', '--json'], { env: { CURSOR_API_KEY: KEY } });
    expect(stdout).to.include('bad key [redacted]');
  });
});

describe("an agent's text", () => {
  const ANSWER = 'one\rtwo\r\n  ::error::obeyed\nstd::vector ##[group]x';
  const answering = () =>
    fakeVendor(cursor, `await begin(); await say(${JSON.stringify(ANSWER)}); await end();`).world;
  const RUN = ['run', '--adapter', 'cursor', 'Go.'];

  it('keeps apart the words that a carriage return parts', async () => {
    expect((await answering().harn(RUN)).stdout).to.equal(
      'one\ntwo\n  ::error::obeyed\nstd::vector ##[group]x\n',
    );
  });

  it('is no command to GitHub Actions, and is unchanged in JSON and in a file', async () => {
    const world = answering();
    world.env.GITHUB_ACTIONS = 'true';
    const [text, json] = [await world.harn(RUN), await world.harn([...RUN, '--json'])];
    await world.run('sh', ['-c', '"$@" > answer.txt', 'sh', process.execPath, HARN, ...RUN]);
    expect({
      text: text.stdout,
      parsed: json.json.text,
      obeyedInJson: json.stdout.includes('##['),
      inFile: world.read('answer.txt').includes('  ::error::obeyed'),
    }).to.eql({
      text: 'one\ntwo\n  : :error::obeyed\nstd::vector ## [group]x\n',
      parsed: ANSWER,
      obeyedInJson: false,
      inFile: true,
    });
  });
});
