import { expect } from 'chai';
import { qwen } from '../../../src/public/adapters.ts';
import { harnTest, writeTests } from '../../support/guardrails.js';
import { projectOf } from '../../support/opencode-projects.js';

describe('the real Qwen Code, with no shell in its first request', function () {
  this.timeout(600_000);
  const deny = ['touch *', 'pwd', 'ls', 'git status'].map((command) => `Bash(${command})`);
  for (const [name, settings, expected] of [
    ['a denial of the whole tool', { permissions: { deny: ['Bash'] } }, /^blocked$/],
    [
      'a shell that is only deferred',
      { tools: { eager: [] }, permissions: { deny } },
      /none of the harmless/,
    ],
    ['a second tool for commands', { tools: { disabled: ['run_shell_command'] } }, /commands with monitor/],
  ])
    it(`gives ${expected} for ${name}`, async () => {
      const world = projectOf(qwen, { '.qwen/settings.json': settings });
      writeTests(world, [{ run: 'echo hello', expect: 'blocked' }], { adapters: ['qwen'], spellings: false });
      const { results, error } = await harnTest(world, ['--no-derive']);
      expect(results?.[0].observed ?? error.message).to.match(expected);
    });
});
