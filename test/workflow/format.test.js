import { createPrivateKey } from 'node:crypto';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../scripts/lib/project.js';
import { createWorkflowWorld } from '../support/workflows.js';

// Written by the first release, killed once and resumed. Never regenerate it: users hold runs like it.
const SAMPLE = join(root, 'fixtures', 'formats', 'workflow-run');

/** The sample's key is made from 32 zero bytes, and guards nothing. */
function installSampleKey(world) {
  const key = Buffer.from(`302e020100300506032b657004220420${'00'.repeat(32)}`, 'hex');
  const pem = createPrivateKey({ key, format: 'der', type: 'pkcs8' }).export({
    format: 'pem',
    type: 'pkcs8',
  });
  world.write(join(world.home, '.local/share/harn/signing-key.pem'), pem, 0o600);
}

describe('a stored workflow run', () => {
  it('verifies with its public key', async () => {
    const args = ['workflow', 'verify', SAMPLE, '--key', join(SAMPLE, 'key.pub'), '--json'];
    expect((await createWorkflowWorld().harn(args)).json).to.include({ valid: true, status: 'succeeded' });
  });

  it('is listed and shown, resumes without paying for an agent, and is pruned', async () => {
    const world = createWorkflowWorld();
    installSampleKey(world);
    const { runId } = JSON.parse(world.read(join(SAMPLE, 'proof.json')));
    cpSync(SAMPLE, world.runFile('', runId), { recursive: true });
    const { runs } = (await world.harn(['workflow', 'list', '--json'])).json;
    expect(runs[0]).to.include({ runId, status: 'succeeded', agents: 6 });
    expect((await world.harn(['workflow', 'proof', runId, '--json'])).json.agents).to.have.length(6);
    const { result } = (await world.harn(['workflow', 'show', runId, '--json'])).json;
    expect(result).to.include({ length: 2100, a: 1 });

    const { json } = await world.harn([
      'workflow',
      'run',
      join(SAMPLE, 'script.mjs'),
      '--resume',
      runId,
      '--json',
    ]);
    expect(json).to.deep.include({ status: 'succeeded', agentsSpawned: 0, agentsCached: 5, result });

    const { json: pruned } = await world.harn(['workflow', 'prune', '--all', '--branches', '--json']);
    expect(pruned.runs).to.eql([{ runId, status: 'succeeded', removed: true }]);
  });
});
