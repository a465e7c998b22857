import { expect } from 'chai';
import { copilot, gemini, kimi, opencode } from '../../src/public/adapters.ts';
import { STANDARD_HOST } from '../../src/turn/host.ts';
import { converse } from '../support/acp-agent.js';

describe('the optional adapters', () => {
  it("refuse to replace OpenCode's inline config when it cannot be read", () => {
    const host = { ...STANDARD_HOST, env: { OPENCODE_CONFIG_CONTENT: '{"permission": ' } };
    expect(opencode.plan({ prompt: 'Go.', cwd: '/' }, host).refusal).to.include('OPENCODE_CONFIG_CONTENT');
  });

  it("know Copilot's error for what it is when its event was dropped", () => {
    const { error } = converse(copilot)
      .open()
      .text('Error: Authentication failed (HTTP 401).')
      .end()
      .result();
    expect(error.code).to.equal('auth');
  });

  it("take the end of Copilot's compaction, and its tokens, when it comes after the response", () => {
    const data = { success: true, compactionTokensUsed: { inputTokens: 7, outputTokens: 2 } };
    const agent = converse(copilot).open().text('Done.');
    agent.end({ usage: { inputTokens: 100, outputTokens: 10 } });
    agent.say({
      method: 'github.com/copilot/sessionEvent',
      params: { type: 'session.compaction_complete', data },
    });
    expect(agent.events('compaction')).to.eql([{ type: 'compaction', phase: 'completed' }]);
    expect(agent.result().usage).to.include({ inputTokens: 107, outputTokens: 12 });
  });

  it("take Kimi Code's words about a compaction as signals, and not as the answer", () => {
    const agent = converse(kimi).open().text('Compacting conversation context…');
    agent.text('Compaction completed.\n- Messages compacted: 4').text('Whole.').end();
    expect(agent.events('compaction').map(({ phase }) => phase)).to.eql(['started', 'completed']);
    expect(agent.result()).to.include({ ok: true, text: 'Whole.' });
  });

  it('drop the torn reply that Gemini CLI asks for again, and its note of a mode', () => {
    const thought = { content: { text: '_[Stream interrupted. Retrying response...]_' } };
    const agent = converse(gemini).open().text('Torn').update('agent_thought_chunk', thought);
    expect(agent.text('Whole.').text('[MODE_UPDATE] plan').end().result().text).to.equal('Whole.');
  });
});
