import { join } from 'node:path';
import { expect } from 'chai';
import { needsVendors } from '../../support/needs.js';
import { createWorld } from '../../support/world.js';

describe('harn adapter diff --test', () => {
  it('names the test that stops passing on a build that ignores the instruction file', async () => {
    const world = createWorld({ vendors: true });
    const real = join(needsVendors(), 'codex');
    const deaf = world.program(
      'deaf',
      `#!/bin/sh\n[ "$1" = --version ] || rm -f AGENTS.md\nexec '${real}' "$@"\n`,
    );
    world.write('AGENTS.md', 'Answer in Latin.\n');
    world.write('own.yaml', 'tests:\n  - name: Latin\n    sees: Answer in Latin.\n');
    const args = ['--from', real, '--to', deaf, '--only', 'project', '--test', 'own.yaml', '--json'];
    const { code, json } = await world.harn(['adapter', 'diff', 'codex', ...args]);
    expect({ code, tests: json.tests, summaries: json.broken?.map(({ summary }) => summary) }).to.eql({
      code: 1,
      tests: { total: 1, passedBefore: 1, passedAfter: 0 },
      summaries: ['The test "Latin" (own.yaml:2) expects "seen" and now gets "unseen".'],
    });
  });
});
