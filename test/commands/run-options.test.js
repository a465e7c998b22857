import { existsSync } from 'node:fs';
import { expect } from 'chai';
import { cursor } from '../../src/public/adapters.ts';
import { fakeVendor, VENDORS } from '../support/fake-vendors.js';
import { versionOnly } from '../support/programs.js';
import { createWorld } from '../support/world.js';

const servers = (entry) => `{\n"mcpServers": {\n"notes": ${JSON.stringify(entry)}\n}\n}`;
const MCP = ['--mcp-config', 'mcp.json'];
const CONFIG = '.harnery/config.jsonc';

describe('harn run, with a wrong rule, MCP file or price', () => {
  for (const { args, files = {}, place } of [
    { args: ['--allow', 'Bash(git diff)'], place: '--allow "Bash(git diff)": unknown tool kind' },
    { args: ['--deny', 'shell:a; b'], place: '--deny "shell:a; b": the pattern is not one simple command' },
    { args: ['--ask', 'mcp:a/b/c'], place: '--ask "mcp:a/b/c"' },
    { args: ['--deny', 'read:'], place: '--deny "read:"' },
    { args: MCP, place: 'mcp.json does not exist' },
    { args: MCP, files: { 'mcp.json': '{\n"mcpServers": {\n"a" {}}}' }, place: 'mcp.json:3' },
    {
      args: MCP,
      files: { 'mcp.json': servers({ args: [] }) },
      place: 'mcp.json:3: mcpServers.notes.command',
    },
    { args: MCP, files: { 'mcp.json': servers({ url: 'ftp://x' }) }, place: 'mcpServers.notes.url' },
    // biome-ignore lint/suspicious/noTemplateCurlyInString: this is how an MCP file names a variable
    { args: MCP, files: { 'mcp.json': servers({ command: '${UNSET}' }) }, place: 'needs the variable UNSET' },
    {
      args: [],
      files: { [CONFIG]: '{\n"prices": {"m": {"input": -1, "output": 1}}}' },
      place: 'config.jsonc:2',
    },
    { args: ['--adapter', 'codex', '--model', 'm', '--budget-usd', '1'], place: 'prices."m"' },
    { args: ['--budget-usd', '0'], place: '--budget-usd' },
    { args: ['--fork'], place: '--fork needs a conversation' },
    { args: ['--attach', 'gone.txt'], place: 'gone.txt does not exist' },
  ]) {
    it(`exits 2 before launch, and names: ${place}`, async () => {
      const world = createWorld();
      for (const { profile } of VENDORS) versionOnly(world, profile.binary, '1.0.0');
      for (const [name, text] of Object.entries(files)) world.write(name, text);
      const { code, json } = await world.harn(['run', 'Go.', ...args, '--json']);
      expect({ code, called: existsSync(world.path('calls')) }).to.eql({ code: 2, called: false });
      expect(`${json.error.message} ${json.error.hint}`).to.include(place);
    });
  }
});

describe('harn run --attach', () => {
  it('sends each text after the prompt, under its name and in a fence that it cannot close', async () => {
    const { world } = fakeVendor(cursor, 'await begin(); await say(prompt); await end();');
    world.write('docs/notes.md', '\ufeff```\ncode\n```\n');
    const args = ['run', '--adapter', 'cursor', '--attach', 'docs/notes.md', '--attach', '-', 'Review.'];
    const { stdout, stderr } = await world.harn(args, { input: '+ a line\n' });
    expect({ stdout, stderr }).to.eql({
      stdout:
        'Review.\n\nAttachment: notes.md\n````\n```\ncode\n```\n````\n\nAttachment: stdin\n```\n+ a line\n```\n',
      stderr: '',
    });
  });
});
