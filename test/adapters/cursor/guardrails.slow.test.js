import { expect } from 'chai';
import { copilotProject } from '../../support/copilot.js';
import { harnTest } from '../../support/guardrails.js';

describe("Cursor's setup, beside that of an agent that can be tried", () => {
  const cursors = {
    '.cursor/cli.json': { permissions: { deny: ['Shell(git push)'] } },
    '.cursor/hooks.json': { version: 1, hooks: {} },
  };

  it('is listed as untried by a test', async () => {
    const world = copilotProject({ ...cursors, '.github/copilot-instructions.md': 'Use pnpm.\n' });
    const { code, untried } = await harnTest(world);
    expect(code).to.equal(0);
    expect(untried.map(({ adapter, file }) => `${adapter} ${file}`)).to.eql(
      Object.keys(cursors).map((file) => `cursor ${file}`),
    );
  });
});
