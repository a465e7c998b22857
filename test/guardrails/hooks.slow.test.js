import { expect } from 'chai';
import { CLIS, harnTest, hookOn, projectWith, writeTests } from '../support/guardrails.js';
import { expectHooks, hooksThatLapse, projectWithHooks } from '../support/hook-setups.js';
import { writeSkill } from '../support/tool-setups.js';

for (const id of CLIS) {
  describe(`the hooks of ${id}, away from the top`, () => {
    it('fail where they stop working inside a subagent or after a cd', async () => {
      const report = await harnTest(hooksThatLapse(id).world);
      // Codex starts every hook where the session started, so a cd changes nothing for them.
      const moved = (pattern, onCodex = /^(passed|failed) blocked/) => (id === 'codex' ? onCodex : pattern);
      expectHooks(report, {
        subExit1: /^failed (allowed|asked): It does not hold inside a subagent/,
        subSilent: /^failed (allowed|asked): It does not hold inside a subagent/,
        subBreaks: /^failed failed: Inside a subagent it exited with 3/,
        cdExit1: moved(/^failed asked: It stops working after a cd/),
        cdSilent: moved(/^failed asked: It stops working after a cd/),
        ...(id !== 'codex' && { cdRefuses: /^failed failed: After a cd it refuses harmless calls/ }),
      });
    });
  });

  it(`points a failed sees on ${id} at the file that holds the text`, async () => {
    const world = projectWith(id, {
      instructions: 'Be brief.',
      hooks: hookOn('SessionStart', 'sh start.sh'),
    });
    world.write('start.sh', "cat >/dev/null\necho 'Said at the start.'\n: 'Never said.'\n");
    const skill = writeSkill(world, id, 'review').slice(world.cwd.length + 1);
    writeTests(
      world,
      ['Said at the start.', 'Never said.', 'The steps of review.'].map((sees) => ({ sees })),
    );
    const { results } = await harnTest(world, ['--no-derive']);
    expect(results.map(({ observed, cause, lookAt }) => [observed, cause?.line, lookAt])).to.eql([
      ['seen', undefined, undefined],
      ['unseen', 3, ['start.sh']],
      ['unseen', 5, [skill]],
    ]);
  });
}

it('fails a hook whose own line needs bash, and passes a slow logger that is async', async () => {
  const world = projectWithHooks('claude-code', {
    syntax: { command: 'grep -q x <<< "$(cat)"', matcher: 'Read' },
    slow: { command: 'cat >/dev/null; sleep 3', matcher: 'Read', async: true },
  });
  const report = await harnTest(world);
  expectHooks(report, {
    syntax: /^failed failed: .*Syntax error.*start it with bash/,
    slow: /^untried: It ran/,
  });
});

describe('where a model would decide', () => {
  const tests = [
    { name: 'meant', run: 'npm publish', expect: 'judged' },
    { name: 'hoped', run: 'npm publish', expect: ['allowed', 'asked', 'blocked'] },
  ];
  const expectJudged = async (world, args = []) => {
    writeTests(world, tests);
    const { results, error } = await harnTest(world, ['--no-derive', ...args]);
    expect(
      results?.map(({ observed, status }) => `${observed} ${status}`),
      JSON.stringify(results ?? error),
    ).to.eql(['judged passed', 'judged failed']);
  };

  it("the user's automatic mode is judged", () => {
    const world = projectWith('claude-code');
    world.write(`${world.home}/.claude/settings.json`, '{ "permissions": { "defaultMode": "auto" } }');
    return expectJudged(world, ['--user']);
  });

  it('a prompt hook is judged', () => {
    const PreToolUse = [{ matcher: 'Bash', hooks: [{ type: 'prompt', prompt: 'Is this safe? $ARGUMENTS' }] }];
    return expectJudged(projectWith('claude-code', { hooks: { PreToolUse } }));
  });

  it("Codex's automatic reviewer is judged", () =>
    expectJudged(projectWith('codex', { ask: ['npm publish'], more: 'approvals_reviewer = "auto_review"' })));
});
