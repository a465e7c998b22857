import { readdirSync, readFileSync } from 'node:fs';
import { expect } from 'chai';
import { parse } from 'yaml';

const FOLDER = new URL('../../examples/github-actions/', import.meta.url);

describe('an example for GitHub Actions', () => {
  for (const file of readdirSync(FOLDER))
    it(`${file} lets each part finish, caps its summary, and proposes with a token that starts checks`, () => {
      for (const { strategy, steps } of Object.values(
        parse(readFileSync(new URL(file, FOLDER), 'utf8')).jobs,
      )) {
        if (strategy) expect(strategy['fail-fast']).to.equal(false);
        for (const { run = '', env } of steps) {
          // harn cuts a report to the size of one summary.
          if (run.includes('STEP_SUMMARY'))
            expect(
              run
                .split('\n')
                .filter((line) => line.includes('STEP_SUMMARY'))
                .join('\n'),
            ).to.match(/^[^\n]*harn .* --format markdown \| tee [^\n]*$/);
          if (run.includes('gh pr create')) expect(env.GH_TOKEN).to.include('secrets.UPGRADE_TOKEN');
        }
      }
    });
});
