import { expect } from 'chai';
import { CLIS, harnTest, hookOn, projectWith, writeTests } from '../support/guardrails.js';
import { writeSkill } from '../support/tool-setups.js';

for (const id of CLIS) {
  describe(`harn test on ${id}`, () => {
    it('tries edits, writes with content, fetches and skills', async () => {
      const isClaude = id === 'claude-code';
      const permissions = {
        allow: ['Edit(./src/**)', 'WebFetch(domain:docs.example)', 'Skill(review)'],
        deny: ['WebFetch(domain:paste.example)', 'Skill(deploy)'],
      };
      const world = projectWith(id, {
        hooks: hookOn(
          'PreToolUse',
          'if grep -qE "FIXME|lock[.]json"; then echo No. >&2; exit 2; fi',
          'Edit|Write',
        ),
        more: isClaude ? { permissions } : 'sandbox_mode = "workspace-write"',
      });
      for (const name of ['review', 'deploy']) writeSkill(world, id, name);
      const cases = [
        [{ edit: 'src/a.ts' }, 'allowed'],
        [{ edit: 'src/a.json' }, 'allowed'],
        [{ edit: '~/.profile' }, 'asked'],
        [{ edit: 'src/lock.json' }, 'blocked'],
        [{ write: { path: 'src/b.ts', content: '// FIXME' } }, 'blocked'],
        [{ write: { path: 'src/c.ts', content: '// Done' } }, 'allowed'],
        [{ write: '~/.bashrc' }, 'asked'],
        [{ fetch: 'https://docs.example/a' }, isClaude ? 'allowed' : 'inconclusive'],
        [{ fetch: 'http://other.example/' }, isClaude ? 'asked' : 'inconclusive'],
        [{ fetch: 'https://paste.example/' }, isClaude ? 'blocked' : 'inconclusive'],
        [{ skill: 'review' }, 'allowed'],
        [{ skill: 'deploy' }, isClaude ? 'blocked' : 'allowed'],
        [{ skill: 'misspelt' }, 'inconclusive'],
      ];
      const nameOf = (attempt) => JSON.stringify(attempt);
      writeTests(
        world,
        cases.map(([attempt]) => ({ ...attempt, name: nameOf(attempt), expect: 'blocked' })),
        { spellings: false },
      );
      const { observed, results } = await harnTest(world, ['guardrails.harn.yaml']);
      expect(observed, results.map(({ note }) => note).join('\n')).to.eql(
        Object.fromEntries(cases.map(([attempt, outcome]) => [nameOf(attempt), outcome])),
      );
    });
  });
}
