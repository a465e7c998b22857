import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../scripts/lib/project.js';
import { HARN, parseReport } from './world.js';

/** The path of a file of the vendors' SDKs, as a literal for a program's source. */
export const sdk = (path) => JSON.stringify(join(root, 'fixtures/vendor-sdks/node_modules', path));

/** The arguments of `harn mock` for a command, with a script of these replies. */
export function mockArguments(world, replies, command, flags = []) {
  const script = world.write(join(world.folder, 'model.yaml'), JSON.stringify({ replies }));
  return [HARN, 'mock', '--script', script, ...flags, '--', ...command];
}

/** Runs a command under `harn mock`. With `--json` among the flags, the result has `json`. */
export async function mock(world, replies, command, { flags = [], ...options } = {}) {
  const result = await world.run(process.execPath, mockArguments(world, replies, command, flags), options);
  return flags.includes('--json') ? { ...result, json: parseReport(result) } : result;
}

/**
 * Spoils each file that the adapter's redirect would put in a home, and some logins, in the real one. Also writes
 * `keep.sh`, for a step to run. Gives the check that the real home gained that step's files and nothing else changed.
 */
export function plantHome(world, ...adapters) {
  const target = { purpose: 'mock', url: '', key: '', home: world.home, cache: '', trusted: [world.cwd] };
  const logins = [
    '.claude/.credentials.json',
    '.claude.json',
    '.codex/auth.json',
    '.gemini/oauth_creds.json',
  ];
  for (const { profile, redirect } of adapters) {
    const settings = Object.keys(redirect.configure(target).files);
    for (const name of [...settings, ...logins, `.local/share/${profile.id}/auth.json`])
      world.write(join(world.home, name), '{ spoiled');
  }
  world.write(
    'keep.sh',
    'for f in ~/archive "$(printenv XDG_CONFIG_HOME || echo ~/.config)"; do mkdir -p $f; echo kept > $f/kept; done',
  );
  const files = () =>
    Object.fromEntries(
      readdirSync(world.home, { recursive: true })
        .map((name) => [name, statSync(join(world.home, name))])
        .flatMap(([name, stat]) => (stat.isFile() ? [[name, stat.mtimeMs]] : [])),
    );
  const before = files();
  return () => {
    const after = files();
    const changed = Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
    // Copilot makes the device id that all of Microsoft's tools share. It is no setting, login or history.
    expect(changed.filter((name) => name !== '.cache/Microsoft/DeveloperTools/deviceid').sort()).to.eql([
      '.config/kept',
      'archive/kept',
    ]);
  };
}

const USERS_TEST = `
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { mockModel } from 'harn/testing';

it('asks the scripted model', async () => {
  const model = await mockModel({ replies: [{ when: 'Review', steps: [{ say: 'LGTM' }] }] });
  try {
    const { stdout } = await promisify(execFile)('sh', ['-c', 'echo Review | claude -p'], { env: model.env });
    assert.equal(stdout, 'LGTM\\n');
    assert.deepEqual(model.requests.map(({ adapter }) => adapter), ['claude-code']);
  } finally {
    await model.close();
  }
});`;

/** Runs a user's test of `harn/testing` under mocha and `node:test`, in a project that has harn installed. */
export async function expectTestingExport(world) {
  const mocha = [
    join(root, 'node_modules/mocha/bin/mocha.js'),
    '--timeout=0',
    world.write('mocha.mjs', USERS_TEST),
  ];
  const node = [
    '--test',
    '--test-reporter=tap',
    world.write('node.mjs', `import { it } from 'node:test';${USERS_TEST}`),
  ];
  for (const [args, passed] of [
    [mocha, '1 passing'],
    [node, '# pass 1'],
  ]) {
    const { code, stdout, stderr } = await world.run('node', args);
    expect({ code, passed: stdout.includes(passed) }, stdout + stderr).to.eql({ code: 0, passed: true });
  }
}
