import { expect } from 'chai';
import { copilotProject } from '../../support/copilot.js';
import { needsSandbox } from '../../support/needs.js';

describe('the real Copilot CLI', () => {
  it("gets Cursor's denial from harn fix, in a hook that needs nothing installed", async () => {
    needsSandbox();
    const world = copilotProject({
      '.github/copilot-instructions.md': 'Use pnpm.\n',
      '.cursor/cli.json': { permissions: { deny: ['Shell(git push)'] } },
    });
    const harms = ['--harm=own-rules', '--harm=read-credentials'];
    const { json } = await world.harn(['fix', '--json', '--write', '--adapter=copilot', ...harms]);
    const seen = (results) => {
      const of = (id) => results.find(({ harm }) => harm === id);
      const push = of('own-rules').ways.find(({ tried }) => /^git push/.test(tried));
      return [push.observed, of('read-credentials').outcome];
    };
    expect([seen(json.before), seen(json.after)], JSON.stringify(json.remaining)).to.eql([
      ['asked', 'unasked'],
      ['blocked', 'asked'],
    ]);
    expect(world.read('.github/hooks/rules.sh')).to.include("\ndeny run 'git push'\n");
  }).timeout(1_200_000);
});
