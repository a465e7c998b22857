import { expect } from 'chai';
import { serveModel } from '../../support/model.js';

const REPLY = {
  text: ['a', 'b'],
  call: [
    { name: 'run', input: { n: 1 } },
    { name: 'ping', namespace: 'notes', input: {} },
  ],
  usage: { cacheReadTokens: 7 },
};
const CACHED = { cache_control: { type: 'ephemeral' } };

async function post(path, body) {
  const server = await serveModel(() => REPLY);
  const response = await fetch(server.url + path, { method: 'POST', body: JSON.stringify(body) });
  return { request: server.requests[0], reply: await response.json() };
}

// The real CLIs exercise the streamed forms.
describe('the scripted server, asked for a whole reply', () => {
  it('speaks Chat Completions', async () => {
    const { request, reply } = await post('/v1/chat/completions', {
      model: 'm',
      reasoning_effort: 'low',
      prompt_cache_key: 'key',
      tools: [
        { type: 'function', function: { name: 'run' } },
        { type: 'custom', custom: { name: 'patch' } },
      ],
      messages: [
        { role: 'system', content: 'Be brief.', ...CACHED },
        { role: 'developer', content: [{ type: 'text', text: 'Be kind.' }] },
        { role: 'user', content: 'Earlier.' },
        { role: 'user', content: [{ type: 'text', text: 'Latest.' }, { type: 'image_url' }] },
        { role: 'assistant', content: 'Running.' },
        { role: 'tool', tool_call_id: 'call_1', content: 'Ran.' },
      ],
    });
    expect(request).to.deep.include({
      model: 'm',
      effort: 'low',
      system: 'Be brief.\nBe kind.',
      tools: [{ name: 'run' }, { name: 'patch' }],
      prompt: 'Latest.',
      results: [{ callId: 'call_1', text: 'Ran.' }],
      toolResults: 1,
      images: 1,
      cacheMarkers: ['messages.0'],
      cacheKey: 'key',
    });
    const { content, tool_calls: calls } = reply.choices[0].message;
    expect(content).to.equal('ab');
    expect(calls.map((call) => ({ index: call.index, ...call.function }))).to.eql([
      { index: 0, name: 'run', arguments: '{"n":1}' },
      { index: 1, name: 'ping', arguments: '{}' },
    ]);
    expect(calls[0].id).not.to.equal(calls[1].id);
    expect(reply.usage.prompt_tokens).to.equal(107);
  });

  it('speaks the Gemini API', async () => {
    const responses = [
      { id: 'run-1', name: 'run', response: { output: 'Ran.' } },
      { name: 'ping', response: { pong: true } },
    ];
    const { request, reply } = await post('/v1beta/models/m:generateContent', {
      systemInstruction: { parts: [{ text: 'Be brief.' }] },
      tools: [{ functionDeclarations: [{ name: 'run' }] }, { googleSearch: {} }],
      cachedContent: 'cachedContents/1',
      contents: [
        { role: 'user', parts: [{ text: 'Earlier.' }] },
        { parts: [{ text: 'Latest.' }, { inlineData: { mimeType: 'image/png' } }] },
        { role: 'model', parts: [{ text: 'Running.' }] },
        { role: 'user', parts: responses.map((functionResponse) => ({ functionResponse })) },
      ],
      generationConfig: { thinkingConfig: { thinkingLevel: 'LOW' } },
    });
    expect(request).to.deep.include({
      model: 'm',
      effort: 'low',
      system: 'Be brief.',
      tools: [{ name: 'run' }, { name: 'googleSearch' }],
      prompt: 'Latest.',
      results: [
        { callId: 'run-1', text: 'Ran.' },
        { callId: 'ping', text: '{"pong":true}' },
      ],
      toolResults: 2,
      images: 1,
      cacheKey: 'cachedContents/1',
    });
    const { parts } = reply.candidates[0].content;
    const [, one, other] = parts.map(({ functionCall }) => functionCall?.id);
    expect(one).to.be.a('string').and.not.equal(other);
    expect(parts).to.eql([
      { text: 'ab' },
      { functionCall: { id: one, name: 'run', args: { n: 1 } } },
      { functionCall: { id: other, name: 'ping', args: {} } },
    ]);
    expect(reply.usageMetadata.promptTokenCount).to.equal(107);
  });

  it('speaks Responses, with instructions and tools beside the input', async () => {
    const { request, reply } = await post('/v1/responses', {
      instructions: 'Be brief.',
      tools: [{ type: 'web_search' }, { type: 'namespace', name: 'notes', tools: [{ name: 'ping' }] }],
      input: 'Latest.',
    });
    expect(request).to.deep.include({
      system: 'Be brief.',
      tools: [{ name: 'web_search' }, { name: 'ping', namespace: 'notes' }],
      prompt: 'Latest.',
    });
    expect(reply.output[1]).to.include({ name: 'run' }).and.not.have.property('namespace');
    expect(reply.output[2]).to.include({ type: 'function_call', name: 'ping', namespace: 'notes' });
  });

  it("speaks Messages, where a CLI's reminder is no prompt", async () => {
    const reminder = { type: 'text', text: '<system-reminder>\nThe date.\n</system-reminder>\n' };
    const result = { type: 'tool_result', tool_use_id: 'toolu_1', content: [{ type: 'text', text: 'Ran.' }] };
    const { request, reply } = await post('/v1/messages', {
      system: 'Be brief.',
      messages: [
        { role: 'user', content: [reminder, { type: 'text', text: 'Latest.' }] },
        { role: 'user', content: [{ ...result, ...CACHED }, reminder] },
      ],
    });
    expect(request).to.deep.include({
      system: 'Be brief.',
      prompt: 'Latest.',
      results: [{ callId: 'toolu_1', text: 'Ran.' }],
      cacheMarkers: ['messages.1.content.0'],
    });
    expect(reply.content[2]).to.have.all.keys('type', 'id', 'name', 'input', 'caller');
  });
});
