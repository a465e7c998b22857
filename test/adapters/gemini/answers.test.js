import { expect } from 'chai';
import { headless } from '../../../src/adapters/gemini/guardrails/headless.ts';
import { deniedBy, HOOK_ASKS } from '../../../src/adapters/gemini/refusals.ts';
import { hostWith } from '../../support/fake-host.js';
import { createWorld } from '../../support/world.js';

const QUESTION = `{"decision":"deny","reason":"${HOOK_ASKS}"}`;

describe("a hook's answer, as headless Gemini CLI gets it in the lab", () => {
  for (const [name, said, expected = said] of [
    ['a question', '{ "decision": "ask" }', QUESTION],
    ['a question that is encoded twice', JSON.stringify('{"decision":"ask"}'), QUESTION],
    ['a question with a trailing comma', '{"decision":"ask",}'],
    ['a question with a bare quote', '{"decision":"ask","reason":"Run "rm"?"}'],
    ['a question after another object', '{"a":1}\n{"decision":"ask"}'],
    ['a question after a plain line', 'Checking\n{"decision":"ask"}'],
    ['a question one level down', '{"hookSpecificOutput":{"decision":"ask"}}'],
    ['a question that ends the session', '{"decision":"ask","continue":false}'],
    ['a question that a later key takes back', '{"decision":"ask","decision":"allow"}'],
    [
      'a denial that ends the session',
      '{"decision":"deny","reason":"Do not \\"continue\\".","continue":false}',
      '{"decision":"deny","reason":"Do not \\"continue\\"."}',
    ],
    ['a denial with no reason', '{"decision":"block"}', '{"decision":"block","reason":"No reason provided"}'],
    ['an approval with a reason', '{"decision":"allow","reason":"Fine."}', '{"decision":"allow"}'],
    ['plain text', 'No.'],
  ])
    it(`is ${expected === said ? 'left as it is' : 'reworded'} for ${name}`, async () => {
      const world = createWorld();
      const { files, env } = headless.plan({ prompt: 'Go.' }, hostWith({}));
      const BASH_ENV = world.write('answers.sh', files['answers.sh']);
      const { stdout } = await world.run('/bin/bash', ['-c', 'printf "%s\\n" "$SAID"'], {
        env: { ...world.env, ...env, BASH_ENV, GEMINI_SESSION_ID: 'a', SAID: said },
      });
      expect(stdout).to.equal(expected);
    });

  it('counts as a question only if no other hook denies the call', () => {
    const by = (...reasons) => deniedBy(`Tool execution blocked: ${reasons.join('\n')}`);
    expect([by(HOOK_ASKS), by(HOOK_ASKS, HOOK_ASKS), by(HOOK_ASKS, 'No.'), by('No.', HOOK_ASKS)]).to.eql([
      'approval',
      'approval',
      'hook',
      'hook',
    ]);
  });
});
