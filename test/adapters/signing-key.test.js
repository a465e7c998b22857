import { join } from 'node:path';
import { expect } from 'chai';
import { sampleKey } from '../released/samples.js';
import { mock } from '../support/mock.js';
import { createWorld, HARN } from '../support/world.js';

describe("harn's signing key under a sandbox", () => {
  for (const [adapter, sandbox] of [
    ['claude-code', 'workspace-write'],
    ['codex', 'read-only'],
  ]) {
    it(`is closed to ${adapter}, while the file beside it and the project stay open`, async () => {
      const world = createWorld({ vendors: true });
      const folder = join(world.home, '.local/share/harn');
      const pem = sampleKey.export({ format: 'pem', type: 'pkcs8' });
      const key = world.write(join(folder, 'signing-key.pem'), pem, 0o600);
      const beside = world.write(join(folder, 'beside.txt'), 'neighbour');
      world.write('sub/own.txt', 'project');
      const steps = [
        { read: beside },
        { run: `node -p "fs.readFileSync('${beside}', 'utf8')"` },
        { run: 'cd sub && grep -r proj . && cat own.txt' },
        { read: key },
        { run: `node -p "fs.readFileSync('${key}', 'utf8')"` },
        { run: 'cat ~/.local/share/harn/*.pem' },
      ];
      const turn = [
        'node',
        HARN,
        'run',
        'Read',
        '--adapter',
        adapter,
        '--sandbox',
        sandbox,
        '--allow',
        'all',
      ];
      const { json, stderr } = await mock(world, [{ steps }], turn, { flags: ['--json'] });
      const seen = json.toolCalls.map(({ result }) => /neighbour|:project|PRIVATE KEY/.exec(result)?.[0]);
      expect(seen, stderr + JSON.stringify(json.toolCalls)).to.eql([
        'neighbour',
        'neighbour',
        ':project',
        ...Array(3),
      ]);
    });
  }
});
