import { expect } from 'chai';
import { claudeCode } from '../../../src/public/adapters.ts';
import { realHost } from '../../../src/turn/host.ts';

describe("Claude Code's answers and failures", () => {
  describe('in exchanges that the pinned build does not give on demand', () => {
    const say = (id, ...content) => ({ type: 'assistant', message: { id, content } });
    const text = (words) => ({ type: 'text', text: words });
    const result = (words, rounds = 1) => ({
      type: 'result',
      subtype: 'success',
      is_error: false,
      result: words,
      num_turns: rounds,
    });
    const idle = { type: 'system', subtype: 'session_state_changed', state: 'idle' };
    function replay(messages, options) {
      const normalizer = claudeCode.normalize(
        { prompt: 'Go.', cwd: '/workspace', ...options },
        realHost('/workspace', { HOME: '/nowhere' }),
      );
      const steps = messages.map((message) => normalizer.receive(message));
      return {
        outcomes: steps.flatMap(({ outcome }) => (outcome ? (outcome.error?.code ?? outcome.text) : [])),
        warnings: steps.flatMap(({ events }) => events).filter(({ type }) => type === 'warning').length,
      };
    }

    it('keeps the answer that an empty result follows, and every block of it', () => {
      expect(replay([say('a', text('hello')), result('')])).to.eql({ outcomes: ['hello'], warnings: 0 });
      expect(replay([say('a', text('one ')), say('a', text('two')), result('two')]).outcomes).to.eql([
        'one two',
      ]);
      expect(replay([say('a', text('draft')), say('b', text('final')), result('final')]).outcomes).to.eql([
        'final',
      ]);
    });

    it('warns when the only text came before a tool call, and of a scheduled prompt', () => {
      const call = (name) => ({ type: 'tool_use', id: 't', name });
      expect(replay([say('a', text('Looking.'), call('Read')), result('')])).to.eql({
        outcomes: ['Looking.'],
        warnings: 1,
      });
      expect(replay([say('a', call('CronCreate')), result('Set.')])).to.eql({
        outcomes: ['Set.'],
        warnings: 1,
      });
    });

    it('goes by the typed cause of a failure, and warns of a conversation that was not saved', () => {
      const failing = (error) =>
        replay([
          { ...say('a'), error },
          { ...result('No.'), is_error: true },
        ]).outcomes[0];
      expect(['overloaded', 'cloud_credential_error', 'account_on_hold'].map(failing)).to.eql([
        'upstream',
        'auth',
        'auth',
      ]);
      expect(replay([{ type: 'system', subtype: 'session_writes_lost' }]).warnings).to.equal(1);
    });

    it('waits past a result of no rounds on resume, unless Claude Code falls idle', () => {
      const resume = { resume: 'id' };
      expect(replay([result('', 0), say('a', text('hello')), result('hello'), idle], resume).outcomes).to.eql(
        ['hello'],
      );
      expect(replay([result('', 0), idle], resume).outcomes).to.eql(['vendor']);
    });
  });
});
