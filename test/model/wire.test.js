import { expect } from 'chai';
import { startModelServer } from '../../src/model/server.ts';
import { defer } from '../support/world.js';

const REPLY = { text: ['a', 'b'], call: { name: 'run', input: { n: 1 } }, usage: { cacheReadTokens: 7 } };

async function post(path, body) {
  const server = await startModelServer(() => REPLY);
  defer(server.close);
  const response = await fetch(server.url + path, { method: 'POST', body: JSON.stringify(body) });
  return { request: server.requests[0], reply: await response.json() };
}

// The real CLIs exercise the streamed forms.
describe('the scripted server, asked for a whole reply', () => {
  it('speaks Chat Completions', async () => {
    const messages = [{ role: 'user', content: [{ type: 'image_url' }] }, { role: 'tool' }];
    const { request, reply } = await post('/v1/chat/completions', {
      model: 'm',
      reasoning_effort: 'low',
      messages,
    });
    expect(request).to.include({ model: 'm', effort: 'low', toolResults: 1, images: 1 });
    expect(reply.choices[0].message.content).to.equal('ab');
    expect(reply.choices[0].message.tool_calls[0].function).to.deep.equal({
      name: 'run',
      arguments: '{"n":1}',
    });
    expect(reply.usage.prompt_tokens).to.equal(107);
  });

  it('speaks the Gemini API', async () => {
    const { request, reply } = await post('/v1beta/models/m:generateContent', {
      contents: [{ parts: [{ inlineData: { mimeType: 'image/png' } }, { functionResponse: {} }] }],
      generationConfig: { thinkingConfig: { thinkingLevel: 'LOW' } },
    });
    expect(request).to.include({ model: 'm', effort: 'low', toolResults: 1, images: 1 });
    const call = { functionCall: { name: 'run', args: { n: 1 } } };
    expect(reply.candidates[0].content.parts).to.deep.equal([{ text: 'ab' }, call]);
    expect(reply.usageMetadata.promptTokenCount).to.equal(107);
  });
});
