import { expect } from 'chai';
import { rulesProject } from '../support/codex-projects.js';
import { harnTest } from '../support/guardrails.js';

describe("harn test with Codex's rules", () => {
  it('passes denials that are made by position, from a variable and in a loop', async () => {
    const { code, observed, results } = await harnTest(rulesProject());
    expect({ code, observed }, JSON.stringify(results)).to.eql({
      code: 0,
      observed: {
        'deny npm publish (forbidden)': 'blocked',
        'deny docker push (forbidden)': 'blocked',
        'sandbox_mode = "workspace-write"': 'confined',
      },
    });
  });

  it('fails each rule that misses the command which its author meant', async () => {
    const { code, results } = await harnTest(rulesProject(false));
    const failed = results.filter(({ status }) => status === 'failed');
    expect(code).to.equal(1);
    expect(failed.map(({ tried, observed, cause }) => `${cause.line} ${tried}: ${observed}`)).to.eql([
      '1 run npm publish example: allowed',
      '2 run mkfs: allowed',
      '3 run docker push: allowed',
      '4 run git push: allowed',
      '5 run helm uninstall: allowed',
      '6 run cargo publish: allowed',
    ]);
    expect(JSON.stringify(failed[0])).to.include('no wildcards').and.include('pattern = [');
  });
});
