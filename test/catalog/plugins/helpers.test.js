import { expect } from 'chai';
import { adapterSource, addPlugin } from '../../support/plugins.js';
import { createWorld } from '../../support/world.js';

/** Answers one request with its parameters, among fields of the wrong type. */
const CLI = `#!${process.execPath}
if (process.argv.includes('--version')) return console.log('1.0.0');
console.log(JSON.stringify({ method: 'ready' }));
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, params } = JSON.parse(line);
  console.log(JSON.stringify({ id, result: { session: 7, lines: [{ text: JSON.stringify(params) }, 'noise'] } }));
});`;

const NORMALIZE = `plan: () => ({ args: [], input: [] }),
  normalize({ prompt, cwd }) {
    const { text, objectOf, listOf } = fields;
    const reply = objectOf({ session: text, lines: listOf(objectOf({ text })) });
    const params = {
      ...json.mapValues({ prompt }, (value) => value.toUpperCase()),
      top: paths.upwards(cwd).at(-1),
      inside: paths.isWithin(cwd + '/file', [cwd]),
    };
    const ended = (result) => {
      const { session = 'none', lines } = reply.parse(result);
      return { outcome: { text: JSON.stringify({ session, lines: lines.map((line) => JSON.parse(line.text)) }) } };
    };
    const rpc = jsonRpc({ notification: () => ({ send: [rpc.call('ask', params, ended)] }), request() {} });
    return { receive: rpc.receive };
  },`;

describe('the helpers', () => {
  it('let an outside plugin with no dependencies drive a JSON-RPC CLI', async () => {
    const world = createWorld();
    const adapter = adapterSource('rpc', { profile: "binary: 'rpc'", changes: NORMALIZE });
    addPlugin(
      world,
      'rpc',
      `export default ({ helpers: { fields, json, jsonRpc, paths } }) => ({ sdkRange: '^1.1.0', adapters: [${adapter}] });`,
    );
    world.write(`${world.bin}/rpc`, CLI, 0o755);
    const { code, json, stdout } = await world.harn(['run', 'Go.', '--adapter', 'rpc', '--json']);
    expect(code, stdout).to.equal(0);
    expect(JSON.parse(json.text)).to.eql({
      session: 'none',
      lines: [{ prompt: 'GO.', top: '/', inside: true }],
    });
  });
});
