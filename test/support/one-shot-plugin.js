import { join } from 'node:path';
import { adapterSource, addPlugin, hookSource } from './plugins.js';

/** A CLI with a one-shot mode and nothing else: `toy [--json] [--yes] [--legacy] [prompt]`. */
const PROGRAM = `#!/usr/bin/env node
const { execSync } = require('node:child_process');
const args = process.argv.slice(2);
const flags = ['--json', '--yes', '--legacy'];
const listed = flags;
const model = 'small';
const tools = [{ name: 'shell', description: 'Runs.', input_schema: { properties: { command: {} } } }];
const system = 'Work in ' + process.cwd() + ' as ' + crypto.randomUUID() + '.\\nBe brief.';
const end = (text, code) => { process.exitCode = code; console.log(text); };
async function main() {
  if (args[0] === '--version') return end('1.0.0', 0);
  if (args[0] === '--help') return end('Options:\\n' + listed.map((flag) => '  ' + flag).join('\\n'), 0);
  const unknown = args.find((word) => word.startsWith('--') && !flags.includes(word));
  if (unknown) return end('error: unknown flag ' + unknown, 2);
  const stdin = () => require('node:stream/consumers').text(process.stdin);
  const prompt = args.find((word) => !word.startsWith('--')) ?? (await stdin());
  const messages = [{ role: 'user', content: prompt }];
  for (;;) {
    const response = await new Promise((resolve) => require('node:http')
      .request(process.env.TOY_URL + '/v1/messages', { method: 'POST' }, resolve)
      .end(JSON.stringify({ model, system, tools, messages })));
    const { content, error } = await require('node:stream/consumers').json(response);
    if (error) return end(error.message, 1);
    const call = content.find(({ type }) => type === 'tool_use');
    if (!call) return end(args.includes('--json') ? JSON.stringify({ type: 'done', text: content[0].text }) : content[0].text, 0);
    const result = { type: 'tool_result', tool_use_id: call.id, content: String(execSync(call.input.command)) };
    messages.push({ role: 'assistant', content }, { role: 'user', content: [result] });
  }
}
main();
`;

/** Adds the adapter `toy`, which describes that mode. Gives a function that writes a build with these edits. */
export function addToy(world) {
  const changes = `
    oneShot: { args: [], json: [['--json']], allowShell: ['--yes'] },
    redirect: {
      protocol: 'anthropic-messages',
      configure: ({ url }) => ({ env: { TOY_URL: url } }),
      model: { id: 'large' },
      shell: (command) => ({ name: 'shell', input: { command } }),
      write: () => ({ name: 'write', input: {} }),
    },`;
  addPlugin(world, 'toy', hookSource(adapterSource('toy', { changes, profile: "binary: 'toy'" })));
  const edit = (source, [old, replacement]) => {
    if (!source.includes(old)) throw new Error(`The toy no longer holds: ${old}`);
    return source.replace(old, () => replacement);
  };
  return (name, ...edits) =>
    world.write(join(world.folder, 'builds', `${name}.cjs`), edits.reduce(edit, PROGRAM), 0o755);
}
