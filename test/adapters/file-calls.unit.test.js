import { expect } from 'chai';
import { builtInAdapters } from '../../src/public/adapters.ts';

const PATH = '/project/notes.txt';

// With a read or an edit of their own, tests and mock scripts could drift apart on what the CLI's tool takes.
describe('the calls that exercise hooks and look for leaks', () => {
  for (const id of ['gemini', 'opencode', 'kilo', 'copilot', 'qwen'])
    it(`read and edit as the redirect of ${id} does`, () => {
      const { redirect, guardrails } = builtInAdapters.find(({ profile }) => profile.id === id);
      const [editor] = Object.values(guardrails.editors);

      expect(guardrails.exercise(PATH).slice(-2)).to.eql([
        redirect.read(PATH),
        redirect.edit(PATH, 'one', 'two'),
      ]);
      expect(editor(PATH, 'word').calls.at(-1)).to.eql(redirect.edit(PATH, 'before', 'word'));
    });
});
