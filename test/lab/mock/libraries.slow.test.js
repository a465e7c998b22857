import { expect } from 'chai';
import { mockModel } from '../../../src/public/testing.ts';
import { sdk } from '../../support/mock.js';
import { rejection } from '../../support/model.js';
import { createWorld, defer } from '../../support/world.js';

const schema = {
  type: 'object',
  properties: { id: { type: 'number' } },
  required: ['id'],
  additionalProperties: false,
};
const open = { ...schema, additionalProperties: true };

const REPLIES = [
  { when: /^busy/i, steps: [{ error: 529 }] },
  { when: 'Shape', steps: [{ json: { id: 1 } }] },
  { when: 'Stray', steps: [{ tool: { name: 'look', input: { id: 'one' } } }] },
  {
    when: 'Look',
    steps: ({ results: [found] }) =>
      found ? { say: `It is ${found}.` } : { tool: { name: 'look', input: { id: 7 } } },
  },
];

/** A client of each library, as the environment sets it up. */
async function start(replies = REPLIES) {
  const { cwd, env } = createWorld();
  const model = await mockModel({ replies, cwd, env });
  defer(model.close);
  const [{ Anthropic }, { OpenAI }] = await Promise.all(
    ['@anthropic-ai/sdk', 'openai'].map((name) => import(JSON.parse(sdk(`${name}/index.mjs`)))),
  );
  const options = (name) => {
    const [baseURL, apiKey] = ['BASE_URL', 'API_KEY'].map((end) => model.env[`${name}_${end}`]);
    // Without an address, a library would call its real service.
    expect(baseURL).to.match(/^http:\/\/127\.0\.0\.1:/);
    return { baseURL, apiKey, maxRetries: 0 };
  };
  return { model, anthropic: new Anthropic(options('ANTHROPIC')), openai: new OpenAI(options('OPENAI')) };
}

/** For each API: a request with the prompt, and a whole turn with a tool, which gives the call's input and the answer. */
const APIS = {
  Messages({ anthropic: { messages: api } }, streams) {
    const send = (body) => {
      const whole = {
        model: 'm',
        max_tokens: 9,
        tools: [{ name: 'look', input_schema: schema, strict: true }],
        ...body,
      };
      return streams ? api.stream(whole).finalMessage() : api.create(whole);
    };
    const ask = (content, format) =>
      send({
        messages: [{ role: 'user', content }],
        output_config: format && { format: { type: 'json_schema', schema: format } },
      });
    return {
      ask: async (...args) => (await ask(...args)).content[0].text,
      async turn() {
        const { content } = await ask('Look');
        const result = { type: 'tool_result', tool_use_id: content[0].id, content: 'red' };
        const messages = ['Look', content, [result]].map((content, at) => ({
          role: at === 1 ? 'assistant' : 'user',
          content,
        }));
        return [content[0].input, (await send({ messages })).content[0].text];
      },
    };
  },
  Responses({ openai: { responses: api } }, streams) {
    const send = (body) => {
      const whole = {
        model: 'm',
        tools: [{ type: 'function', name: 'look', parameters: schema, strict: true }],
        ...body,
      };
      return streams ? api.stream(whole).finalResponse() : api.create(whole);
    };
    const ask = (input, format) =>
      send({
        input,
        text: format && { format: { type: 'json_schema', name: 'f', schema: format, strict: true } },
      });
    return {
      ask: async (...args) => (await ask(...args)).output_text,
      async turn() {
        const { id, output } = await ask('Look');
        const input = [{ type: 'function_call_output', call_id: output[0].call_id, output: 'red' }];
        return [
          JSON.parse(output[0].arguments),
          (await send({ previous_response_id: id, input })).output_text,
        ];
      },
    };
  },
  'Chat Completions'({ openai: { chat } }, streams) {
    const send = async (messages, more) => {
      const tools = [{ type: 'function', function: { name: 'look', parameters: schema, strict: true } }];
      const body = { model: 'm', tools, messages, ...more };
      const { choices } = await (streams
        ? chat.completions.stream(body).finalChatCompletion()
        : chat.completions.create(body));
      return choices[0].message;
    };
    const formatOf = (format) =>
      format && { type: 'json_schema', json_schema: { name: 'f', schema: format, strict: true } };
    return {
      ask: async (content, format) =>
        (await send([{ role: 'user', content }], { response_format: formatOf(format) })).content,
      async turn() {
        const prompt = { role: 'user', content: 'Look' };
        const message = await send([prompt]);
        const [call] = message.tool_calls;
        const { content } = await send([
          prompt,
          message,
          { role: 'tool', tool_call_id: call.id, content: 'red' },
        ]);
        return [JSON.parse(call.function.arguments), content];
      },
    };
  },
};

describe("the vendors' client libraries use mockModel", () => {
  for (const [name, apiOf] of Object.entries(APIS)) {
    for (const streams of [false, true]) {
      it(`through ${name}, ${streams ? 'streaming' : 'not streaming'}`, async () => {
        const { model, ...clients } = await start();
        const { ask, turn } = apiOf(clients, streams);
        expect(await turn()).to.eql([{ id: 7 }, 'It is red.']);
        expect(await ask('Shape', schema)).to.equal('{"id":1}');
        expect(await rejection(ask('Busy'))).to.include({
          status: 529,
          type: name === 'Messages' ? 'overloaded_error' : 'server_error',
        });
        expect(model.problems).to.eql([]);
        expect(model.warnings()).to.eql(['Reply 3 (when "Stray") was never played.']);

        expect(await rejection(ask('Shape', open))).to.include({
          status: 400,
          type: 'invalid_request_error',
        });
        await rejection(ask('Stray'));
        expect(model.problems.join('\n')).to.match(
          /additionalProperties.*\n.*tool look breaks its schema: .*id must be number/,
        );
      });
    }
  }

  it('and get the text of a stream piece by piece, and the type of each error', async () => {
    const statuses = [402, 403, 413, 422, 429, 500, 504];
    const { anthropic, openai } = await start([
      { when: 'Hi', steps: [{ say: 'a' }, { say: 'b' }] },
      ({ prompt }) => ({ error: Number(prompt) }),
    ]);
    const seen = [];
    await openai.responses
      .stream({ model: 'm', input: 'Hi' })
      .on('response.output_text.delta', ({ snapshot }) => seen.push(snapshot))
      .done();
    expect(seen).to.eql(['a', 'a\nb']);
    const typesOf = (send) =>
      Promise.all(statuses.map(async (status) => (await rejection(send(`${status}`))).type));
    const ask = (content) =>
      anthropic.messages.create({ model: 'm', max_tokens: 9, messages: [{ role: 'user', content }] });
    expect((await typesOf(ask)).join(' ')).to.equal(
      'billing_error permission_error request_too_large invalid_request_error rate_limit_error api_error timeout_error',
    );
    expect(await typesOf((input) => openai.responses.create({ model: 'm', input }))).to.eql([
      ...Array(4).fill('invalid_request_error'),
      'rate_limit_error',
      ...Array(2).fill('server_error'),
    ]);
  });

  it('which names a wrong step that a function gives', async () => {
    const { model, openai } = await start([() => ({ sya: 'Hi' })]);
    await rejection(openai.responses.create({ model: 'm', input: 'Hi' }));
    expect(model.problems.join()).to.match(/function failed: .*"sya"/);
  });
});
