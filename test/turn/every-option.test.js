// Each adapter's own tests try the options one by one, in the library. These give them all at once, in the other two ways.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { claudeCode, codex } from '../../src/public/adapters.ts';
import { notesServer } from '../support/mcp-server.js';
import { realVendor } from '../support/model.js';

const TOKEN = 'a-token-for-the-notes';
// biome-ignore lint/suspicious/noTemplateCurlyInString: this is how an MCP file names a variable
const mcpServers = { notes: notesServer({ NOTES_TOKEN: '${NOTES_TOKEN}' }) };

const WAYS = {
  async 'harn run'(world, { model, fallbackModel, vendorArg }) {
    world.write('added.md', 'ADDED-TEXT');
    world.write('system.md', 'REPLACED-TEXT');
    world.write('diff.txt', 'ATTACHED-TEXT');
    world.write('mcp.json', JSON.stringify({ mcpServers }));
    const run = async (words) => (await world.harn(['run', ...words.split(/\s+/), '--json'])).json;
    const first =
      await run(`FIRST_PROMPT --model ${model} --fallback-model ${fallbackModel} --hermetic --strict
      --instructions-file added.md --system-prompt-file system.md --attach diff.txt --mcp-config mcp.json --commands
      --allow mcp:notes --deny shell:ls* --budget-usd 5 --budget-tokens 99999 --vendor-arg=${vendorArg}`);
    const second = await run(`SECOND_PROMPT --model ${fallbackModel} --continue --fork --ephemeral`);
    const third = await run(`THIRD_PROMPT --model ${fallbackModel} --budget-usd 0.000001`);
    return [first, second, third].map(({ text, error }) => error?.code ?? text);
  },
  async 'agent()'(world, { model, fallbackModel, vendorArg }) {
    const turns = {
      FIRST_PROMPT: {
        ...{ model, fallbackModel, mcpServers, hermetic: true, strict: true, commands: true },
        ...{ instructions: 'ADDED-TEXT', systemPrompt: 'REPLACED-TEXT', vendorArgs: [vendorArg] },
        ...{ budgetUsd: 5, budgetTokens: 99_999, attachments: [{ name: 'diff.txt', text: 'ATTACHED-TEXT' }] },
        policy: { 'mcp:notes': 'allow', 'shell:ls*': 'deny' },
      },
      SECOND_PROMPT: { model: fallbackModel, continue: true, fork: true, ephemeral: true },
      THIRD_PROMPT: { model: fallbackModel, budgetUsd: 0.000001 },
    };
    const calls = Object.entries(turns).map(
      ([prompt, options]) => `await agent('${prompt}', ${JSON.stringify(options)}).catch(({ code }) => code)`,
    );
    world.write('flow.mjs', `export default async ({ agent }) => [${calls}];`);
    const { json } = await world.harn(['workflow', 'run', 'flow.mjs', '--json']);
    return json.result ?? json.error;
  },
};

const textUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'))
    .join();

for (const { adapter, ...given } of [
  {
    adapter: claudeCode,
    model: 'claude-opus-4-6',
    fallbackModel: 'claude-sonnet-4-6',
    vendorArg: '--no-chrome',
  },
  { adapter: codex, model: 'gone', fallbackModel: 'gpt-5.5', vendorArg: '--config=model_verbosity="low"' },
]) {
  describe(`every option of a turn, on the real ${adapter.profile.displayName}`, () => {
    for (const [way, play] of Object.entries(WAYS)) {
      it(`takes effect in ${way}`, async () => {
        const calls = [
          adapter.redirect.mcp('notes', 'add_note', { text: 'a' }),
          adapter.redirect.shell('ls'),
        ];
        const { world, server } = await realVendor(adapter, (request) => {
          if (request.model !== given.fallbackModel)
            return { status: 404, message: `model: ${request.model}` };
          if (request.holds('THIRD_PROMPT')) return { call: adapter.redirect.shell('true') };
          const call = !request.holds('SECOND_PROMPT') && calls[request.results.length];
          return call ? { call } : { text: 'Done.' };
        });
        const price = { input: 1, output: 5 };
        const prices = { [given.model]: price, [given.fallbackModel]: price };
        world.write('.harnery/config.jsonc', JSON.stringify({ prices, defaultAdapter: adapter.profile.id }));
        for (const name of ['AGENTS.md', 'CLAUDE.md']) world.write(name, 'PROJECT-TEXT');
        world.env.NOTES_TOKEN = TOKEN;

        expect(await play(world, given)).to.eql(['Done.', 'Done.', 'budget']);
        const first = server.requests.findLast(
          (request) => request.holds('FIRST_PROMPT') && !request.holds('SECOND_PROMPT'),
        );
        expect({
          system: ['ADDED-TEXT', 'REPLACED-TEXT'].filter((text) => first.system.includes(text)),
          attached: first.holds('ATTACHED-TEXT'),
          hermetic: !first.holds('PROJECT-TEXT'),
          serverAnswered: first.results[0].text.includes(TOKEN),
          listed: first.results[1].text.includes('AGENTS.md'),
          continued: server.requests.find((request) => request.holds('SECOND_PROMPT')).holds('ATTACHED-TEXT'),
          secondStored: /\bSECOND_PROMPT\b/.test(textUnder(world.home)),
          tokenStored: textUnder(world.path('.harnery')).includes(TOKEN),
        }).to.eql({
          system: ['ADDED-TEXT', 'REPLACED-TEXT'],
          attached: true,
          hermetic: true,
          serverAnswered: true,
          listed: false,
          continued: true,
          secondStored: false,
          tokenStored: false,
        });
      });
    }
  });
}
