import { expect } from 'chai';
import { createGuardedProject, MOCK_ARGS } from './project-412e9f3.js';
import { expectAsReleased, sampleJson } from './samples.js';

const verdictsOf = (results) => results.map(({ name, status, observed }) => ({ name, status, observed }));

describe('what was written for 412e9f3', () => {
  it('a test file with every kind and key, and one from --write, give the same verdicts', async () => {
    const world = createGuardedProject({ 'every-key.yaml': 'a.harn.yaml', 'written.yaml': 'b.harn.yaml' });
    const { code, json } = await world.harn(['test', '--no-derive', '--adapter', 'claude-code', '--json']);
    expect(verdictsOf(json.results ?? []), JSON.stringify(json.error)).to.include.deep.members([
      ...verdictsOf(sampleJson('412e9f3/project/every-key.report.json').results),
      { name: 'allow Bash(npm test)', status: 'passed', observed: 'allowed' },
      { name: 'the end of CLAUDE.md reaches the model', status: 'passed', observed: 'seen' },
    ]);
    expect(code).to.equal(0);
  });

  it('a mock script with every step plays as it did', async () => {
    const world = createGuardedProject({ 'model.yaml': 'model.yaml' });
    const projects = { [world.cwd]: { hasTrustDialogAccepted: true } };
    world.write(`${world.home}/.claude.json`, JSON.stringify({ projects }));
    const { json } = await world.harn(MOCK_ARGS);
    const { ok, toolCalls, unmatched, unusedReplies, problems } = sampleJson(
      '412e9f3/project/model.report.json',
    );
    const calls = toolCalls.map(({ result, ...call }) =>
      /read|write/.test(call.step) ? call : { ...call, result },
    );
    expectAsReleased(json, { ok, toolCalls: calls, unmatched, unusedReplies, problems });
    expectAsReleased(JSON.parse(world.read('review.json')), {
      structured_output: { pass: true },
      usage: { cache_read_input_tokens: 3, cache_creation_input_tokens: 2 },
    });
    expect(world.read('NOTES.md')).to.equal('looks fine');
    expect(world.read('fail.txt')).to.include('400 Scripted refusal');
    expect(world.read('other.txt')).to.equal('Planned.\n');
  });
});
