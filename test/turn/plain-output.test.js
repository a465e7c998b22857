import { expect } from 'chai';
import { cursor } from '../../src/public/adapters.ts';
import { runTurn } from '../../src/public/index.ts';
import { createWorld } from '../support/world.js';

/** Runs a CLI that prints this text and exits, under a normalizer that gives all its lines to `conclude`. */
function printAndExit(text, conclude) {
  const world = createWorld({ git: false });
  const binary = world.program('printer', `process.stdout.write(${JSON.stringify(text)})`);
  const normalize = () => {
    const lines = [];
    return { line: (line) => void lines.push(line), finish: () => conclude(lines.join('\n')) };
  };
  return runTurn({ ...cursor, normalize }, { prompt: 'Go.', binary, cwd: world.cwd, env: world.env });
}

describe('a CLI that does not print JSON Lines', () => {
  it('has a long plain answer returned whole, with its blank lines and its lines of JSON', async () => {
    const answer = `First.\n\n{"looks":"like an event"}\n  indented\n${'long '.repeat(5000)}`;
    expect(await printAndExit(answer, (text) => ({ text }))).to.include({ ok: true, text: answer });
  });

  it('has the session id of one JSON document of many lines reported', async () => {
    const document = JSON.stringify({ answer: 'Yes.', session: 's-1' }, undefined, 2);
    const result = await printAndExit(document, (text) => {
      const { answer, session } = JSON.parse(text);
      return { text: answer, events: [{ type: 'session', sessionId: session }] };
    });
    expect(result).to.include({ ok: true, text: 'Yes.', sessionId: 's-1' });
  });
});
