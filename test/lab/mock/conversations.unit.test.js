import { expect } from 'chai';
import { createChooser } from '../../../src/lab/mock/choose.ts';
import { scriptSchema } from '../../../src/lab/mock/schemas.ts';
import { played } from '../../support/played.js';

const saying = (when, say, times) => ({ when, times, steps: [{ say }] });
const reminder = (text) => `<system-reminder>\n${text}\n</system-reminder>`;

describe('the reply that a prompt gets', () => {
  const [a, b] = [saying('Go', 'a'), saying('Go', 'b')];
  for (const [name, replies, prompts, answers] of [
    ['goes on in order, and stays with the last', [a, b], ['Go', 'Go on', 'Go'], 'abb'],
    ['repeats by its times', [{ ...a, times: 2 }, b], ['Go', 'Go', 'Go'], 'aab'],
    ['keeps a count for each when', [a, saying('No', 'n'), b], ['Go', 'No', 'Go'], 'anb'],
    ['is in one line for both ways to write a when', [a, saying({ prompt: 'Go' }, 'b')], ['Go', 'Go'], 'ab'],
    ['goes on in order without a when', [saying(undefined, 'a'), saying(undefined, 'b')], ['x', 'y'], 'ab'],
    ['may be chosen by an expression', [saying('/^go \\d$/i', 'r'), a], ['Go 1', 'Go 12'], 'ra'],
    [
      'may be chosen by text that looks like one',
      [saying('/c++/', 'c'), saying('/a+b/', 'p')],
      ['/c++/', '/a+b/'],
      'cp',
    ],
    [
      'may be chosen by the system text',
      [saying({ system: 'other' }, 'o'), saying({ system: 'judge' }, 'j')],
      ['x'],
      'j',
    ],
    [
      'may be chosen by the whole id of the adapter',
      [saying({ adapter: 'code' }, 'x'), saying({ adapter: '/^claude/', prompt: 'Go' }, 'c')],
      ['Go'],
      'c',
    ],
    [
      'may come from a function, which may pass',
      [({ prompt }) => (prompt === 'Go f' ? { say: 'f' } : undefined), a],
      ['Go f', 'Go'],
      'fa',
    ],
    [
      'follows one that only fails',
      [{ ...a, times: 2, steps: [{ error: 500 }] }, b],
      ['Go', 'Go', 'Go'],
      '500500b',
    ],
    [
      'is kept through a retry',
      [{ ...a, steps: [{ error: 429 }, { say: 'a' }] }, b],
      ['Go', 'Go', 'Go'],
      '429ab',
    ],
  ]) {
    it(name, async () => {
      const { talk, problems } = await played(replies);
      let said = '';
      for (const prompt of prompts) said += await talk({ system: 'You judge.' }).say(prompt);
      expect({ said, problems }).to.eql({ said: answers, problems: [] });
    });
  }

  it('lasts to the end of its turn, beside another with the same prompt and through an error', async () => {
    const steps = (name) => [{ run: name }, { error: 500 }, { say: name }];
    const { talk, toolCalls } = await played(['a', 'b'].map((name) => ({ when: 'Go', steps: steps(name) })));
    const [one, other] = [talk(), talk()];
    expect([await one.say('Go'), await other.say('Go')]).to.eql(['Bash a', 'Bash b']);
    const ends = [
      await other.result('B'),
      await one.result('A'),
      await other.result('B'),
      await one.result('A'),
    ];
    expect(ends).to.eql([500, 500, 'b', 'a']);
    expect(toolCalls.map(({ result }) => result)).to.eql(['A', 'B']);
  });

  it("is not used up by a CLI's own nudge", async () => {
    const chat = (await played([a, b])).talk();
    expect([await chat.say('Go'), await chat.say(reminder('The date changed.'))]).to.eql(['a', 'a']);
  });

  it("is chosen by a hook's words, which within a turn need a reply that names them", async () => {
    const { talk, unmatched } = await played([
      { when: 'Go', steps: [{ run: 'one' }, { run: 'two' }, { say: 'unreached' }] },
      saying('lint', 'linted'),
      saying('tests', 'tested'),
    ]);
    const chat = talk();
    await chat.say('Go');
    const after = (words) => reminder(`PostToolUse:Bash hook additional context: ${words}`);
    expect(await chat.result('', false, after('Go on'))).to.equal('Bash two');
    expect(await chat.result('', false, after('lint it'))).to.equal('linted');
    expect(await chat.say(reminder('Stop hook feedback:\nRun the tests.'))).to.equal('tested');
    expect(await chat.say(reminder('Stop hook feedback:\nNo.'))).to.equal(400);
    expect(unmatched).to.eql([{ adapter: 'claude-code', prompt: 'Stop hook feedback:\nNo.' }]);
  });

  it('is chosen by a message that steers the turn', async () => {
    const chat = (await played([{ when: 'Go', steps: [{ run: 'one' }] }, saying('Stop', 'stopped')])).talk();
    await chat.say('Go');
    const steering = reminder('The user sent a new message while you were working:\nStop\n\nAddress it.');
    expect(await chat.result('', false, steering)).to.equal('stopped');
  });

  it('is chosen by an attached file, and not by the instructions', async () => {
    const { talk } = await played([saying('pnpm', 'wrong'), saying('the file', 'right')]);
    const parts = ['# claudeMd\nUse pnpm.', 'Result of calling the Read tool:\nthe file'].map(reminder);
    expect(await talk().say(...parts, 'See @a')).to.equal('right');
  });

  it('branches on a result if it is a function, and names what that throws', async () => {
    const { talk, problems } = await played([
      ({ results: [result] }) => (result === undefined ? { run: 'test' } : { say: JSON.parse(result).word }),
    ]);
    const [one, other] = [talk(), talk()];
    for (const chat of [one, other]) await chat.say('Go');
    expect([await one.result('{"word":"red"}'), await other.result('null')]).to.eql(['red', 400]);
    expect(problems).to.have.length(1);
    expect(problems[0]).to.match(/^A reply's function failed: .*word/);
  });

  it('gives each of two subagents with one prompt its own steps, and fails one that never asks', async () => {
    const task = (say) => ({ agent: { prompt: 'Help', steps: [{ say }] } });
    const { talk, toolCalls } = await played([{ steps: ['a', 'b', 'c'].map(task) }]);
    const parent = talk();
    await parent.say('Go');
    const first = await talk().say('Help');
    await parent.result(first);
    // This one works in the background.
    await parent.result('Started.');
    expect([first, await talk().say('Help')]).to.eql(['a', 'b']);
    await parent.result('Nobody came.');
    expect(toolCalls.map(({ status }) => status)).to.eql(['completed', 'completed', 'failed']);
  });
});

describe('a reply that did not play', () => {
  const never = (name, why) => [`Reply 2 (${name}) can never play: ${why}`];
  const hidden = (name, by) => never(name, `reply 1 (${by}) hides it. Move it above that one.`);
  for (const [whens, warnings] of [
    [['Go', 'verdict'], ['Reply 2 (when "verdict") was never played.']],
    [['Go', 'Go'], ['Reply 2 (when "Go") was never played.']],
    [[undefined, 'Stop'], hidden('when "Stop"', 'no when')],
    [['Go', { prompt: 'Go home', adapter: 'codex' }], hidden('when "Go home", adapter "codex"', 'when "Go"')],
    [[{ prompt: 'Go', adapter: 'codex' }, 'Go home'], ['Reply 2 (when "Go home") was never played.']],
    [['Go', { adapter: 'claude' }], never('when adapter "claude"', 'the adapters are claude-code, codex.')],
    [['/G./', 'on'], ['Reply 2 (when "on") was never played: reply 1 (when "/G./") matched first.']],
  ]) {
    it(`is named among ${JSON.stringify(whens)}`, async () => {
      const chooser = createChooser(
        whens.map((when) => saying(when, '')),
        ['claude-code', 'codex'],
      );
      await chooser.choose({ prompt: 'Go on', system: '', adapter: 'codex' });
      expect({ warnings: chooser.warnings(), unused: chooser.unused() }).to.eql({ warnings, unused: [1] });
    });
  }
});

describe('a script is refused', () => {
  for (const [reply, message] of [
    [saying({ prompt: '/(/' }, ''), 'regular expression'],
    [saying({ promt: 'Go' }, ''), 'promt'],
    [saying('Go', '', 0), 'Too small'],
    [{ steps: [{ say: 'Hi', output: 'Hi' }] }, 'a step that calls a tool'],
    [{ steps: [{ run: 'ls', expect: 'denied' }] }, 'blocked'],
  ]) {
    it(`with ${JSON.stringify(reply)}`, () => {
      expect(scriptSchema.safeParse({ replies: [reply] }).error.message).to.include(message);
    });
  }
});
