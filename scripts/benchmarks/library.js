import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { claudeCode, codex } from '../../src/public/adapters.ts';
import { realVendor } from '../../test/support/model.js';
import { median, peakMb, race, succeed } from '../lib/measure.js';
import { installVendorSdks, root, vendorBin } from '../lib/project.js';

const href = (path) => JSON.stringify(join(root, path));
const sdk = (path) => href(`fixtures/vendor-sdks/node_modules/${path}`);

/** Each program imports its library and defines `turn`, which resolves to the answer. All drive the pinned CLIs. */
const claudeSdk = (path) => `import { query } from ${sdk('@anthropic-ai/claude-agent-sdk/sdk.mjs')};
  const options = { pathToClaudeCodeExecutable: ${JSON.stringify(path)}, systemPrompt: { type: 'preset', preset: 'claude_code' } };
  const turn = async () => { let text; for await (const { result } of query({ prompt: 'Go.', options })) text = result ?? text; return text; };`;

const codexSdk = (path) => `import { Codex } from ${sdk('@openai/codex-sdk/dist/index.js')};
  const turn = async () => (await new Codex({ codexPathOverride: ${JSON.stringify(path)} }).startThread().run('Go.')).finalResponse;`;

/** What Codex's SDK starts when it is left to itself. The `codex` on the PATH is a Node script that starts this. */
function nativeCodex() {
  const folder = join(vendorBin(), '..', '@openai', `codex-${process.platform}-${process.arch}`, 'vendor');
  return join(folder, readdirSync(folder)[0], 'bin', 'codex');
}

const ours = (name) => `import { runTurn } from ${href('dist/bundle/public/index.js')};
  import { ${name} } from ${href('dist/bundle/public/adapters.js')};
  const turn = async () => (await runTurn(${name}, { prompt: 'Go.' })).text;`;

/** Prints how long loading took, and then a turn, after one to warm up. */
const TIMED = `const loaded = performance.now();
  const checked = async () => { if ((await turn()) !== 'Done.') throw new Error('No answer.'); };
  await checked();
  const started = performance.now();
  await checked();
  console.log(JSON.stringify({ loaded, turn: performance.now() - started }));`;

async function compare(label, name, adapter, theirs) {
  const { world } = await realVendor(adapter);
  const programs = {
    harn: world.write('harn.mjs', ours(name) + TIMED),
    sdk: world.write('sdk.mjs', theirs + TIMED),
  };
  const samples = { harn: [], sdk: [] };
  const sample = (side) => async () =>
    samples[side].push(JSON.parse((await succeed(world.run(process.execPath, [programs[side]]))).stdout));
  await race({ harn: sample('harn'), sdk: sample('sdk') }, 9);
  const ms = (side, field) => median(samples[side].map((times) => times[field]));
  const pair = (field) => `${ms('harn', field).toFixed(0)} against ${ms('sdk', field).toFixed(0)} ms`;
  return {
    name: `a turn, over ${label}`,
    value: (ms('harn', 'turn') - ms('sdk', 'turn')) / 1000,
    unit: 's',
    limit: 0.1,
    baseline: `${pair('turn')}; loading, once: ${pair('loaded')}`,
    peakMb: await peakMb(world, [programs.harn]),
  };
}

export default async function measure() {
  installVendorSdks();
  return [
    await compare("Claude Code's SDK", 'claudeCode', claudeCode, claudeSdk(join(vendorBin(), 'claude'))),
    await compare("Codex's SDK", 'codex', codex, codexSdk(nativeCodex())),
  ];
}
