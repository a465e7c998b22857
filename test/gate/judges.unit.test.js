import { expect } from 'chai';
import { judgeLeftovers } from '../../src/gate/run/unread-rows.ts';
import { parseCommands } from '../../src/gate/table/commands-table.ts';
import { slotOf } from '../../src/gate/table/slots.ts';
import { judgeTask } from '../../src/gate/task/judge.ts';

describe("the gate's judge of a task", () => {
  const { rows } = parseCommands(
    '## Commands\n\n| Name | Command |\n|-|-|\n| Test | `npm test` |\n',
    'AGENTS.md',
  );
  const EMPTY = { file: 'task.md', verifies: true, pasteSlots: [], boundProofs: [], openQuestions: [] };
  const paste = (name, more) => ({
    pasteSlots: [{ names: [name], title: name, line: 3, filled: true, ...more }],
  });
  const type = (value) => ({ type: { value, line: 2 } });
  for (const [name, task, expected] of [
    ['asks nothing of an empty task', {}, {}],
    [
      'adds the suite of a type',
      type('fix'),
      { demands: ['Validation', 'Test'], attested: ['regression-test'] },
    ],
    [
      'warns of a misspelt type',
      type('featur'),
      { warnings: ['task.md:2: the type "featur" is unknown and adds no checks. Did you mean "feature"?'] },
    ],
    ['runs a slot though its output is pasted', paste('cmdTest'), { demands: ['Test'] }],
    ['knows a slot by its command', paste('npm   test'), { demands: ['Test'] }],
    ['never runs a command that only the task names', paste('sh own.sh'), { attested: ['sh own.sh'] }],
    [
      'blocks on an empty paste',
      paste('cmdTest', { filled: false }),
      { demands: ['Test'], blockers: ['empty_paste'] },
    ],
    [
      'still asks for a slot that the task excuses',
      paste('cmdTest', { excuse: 'none' }),
      { demands: ['Test, none'] },
    ],
    ['asks for the slot of a bound proof', { boundProofs: ['cmdLint'] }, { demands: ['Lint'] }],
    [
      'blocks on an open question',
      { openQuestions: [{ text: 'Why?', line: 4 }] },
      { blockers: ['open_critical'] },
    ],
    [
      'warns of a task that verifies nothing',
      { verifies: false },
      { warnings: ['task.md has no Verification outputs, Verification matrix or Verify section.'] },
    ],
  ]) {
    it(name, () => {
      const { demands, blockers, selfAttested, warnings } = judgeTask({ ...EMPTY, ...task }, rows);
      expect({
        demands: demands.map(({ slot, excuse }) => (excuse ? `${slot.name}, ${excuse}` : slot.name)),
        blockers: blockers.map(({ code }) => code),
        attested: selfAttested,
        warnings,
      }).to.eql({ demands: [], blockers: [], attested: [], warnings: [], ...expected });
    });
  }
});

describe("the gate's judge of a row that will not run", () => {
  for (const [role, { form, state = 'bound', tested = false, excused = false }, outcome] of [
    ['Test', {}, 'blocks'],
    ['Test', { excused: true }, 'blocks'],
    ['Test', { form: 'manual' }, 'blocks'],
    ['Test', { tested: true }, 'warns'],
    ['Test', { tested: true, form: 'manual' }, 'passes'],
    ['Test', { tested: true, form: 'repeat' }, 'passes'],
    ['unknown', {}, 'blocks'],
    ['unknown', { excused: true }, 'passes'],
    ['unknown', { tested: true, state: 'ambiguous' }, 'passes'],
    ['Validation', {}, 'blocks'],
    ['Validation', { tested: true, state: 'ambiguous' }, 'warns'],
    ['other', {}, 'passes'],
  ]) {
    it(`${outcome} for the role ${role} with ${JSON.stringify({ form, state, tested, excused })}`, () => {
      const idle = [{ slot: slotOf('Row'), line: 5, binding: { state }, reading: { role, form } }];
      const { blockers, warnings } = judgeLeftovers({ file: 'AGENTS.md', idle, tested, excused });
      const found = [...blockers.map(() => 'blocks'), ...warnings.map(() => 'warns')];
      expect(found).to.eql(outcome === 'passes' ? [] : [outcome]);
    });
  }
});
