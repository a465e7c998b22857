// Records each built-in adapter's fixture from its pinned CLI: one command, an answer, and a compaction where the
// adapter can start one. Name adapters as arguments to record only those. Review the diff before committing it.
import { writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { build, installDependencies, installVendors, root } from './lib/project.js';

installDependencies();
build();
const { builtInAdapters } = await import('../dist/lib/adapters.js');
const { probeBinary } = await import('../dist/lib/turn/binary.js');
const { startTappedTurn } = await import('../dist/lib/turn/turn.js');
const { callsThen, realVendor } = await import('../test/support/model.js');
const { cleanUp } = await import('../test/support/world.js');

/** The CLI's own prompts and listings are most of a recording, and no normalizer reads them. */
function abridge(_key, value) {
  if (typeof value === 'string' && value.length > 300) return `${value.slice(0, 60)}…`;
  const isListing =
    Array.isArray(value) && value.length > 4 && value.every((item) => typeof item === 'string');
  return isListing ? value.slice(0, 2) : value;
}

async function record(adapter) {
  const vendors = adapter.optional ? 'vendors-acp' : 'vendors';
  installVendors(vendors);
  const script = callsThen([adapter.redirect.shell('echo ready')], 'The answer.');
  const { world, server, options } = await realVendor(adapter, script, { vendors });
  const request = { prompt: 'Run the command, then answer.', policy: { shell: 'allow' } };
  const controls = adapter.features.includes('compact') ? [{ type: 'compact' }] : [];
  const output = [];
  const turn = await startTappedTurn(adapter, options(request), {
    onOutput: (message) => output.push(message),
  });
  if (controls.length > 0) turn.compact();
  const { error, text, sessionId, costUsd, usage, tools } = await turn.result;
  if (error) throw new Error(`${adapter.profile.id}: ${error.message}`);

  const { version: vendorVersion } = await probeBinary(adapter, world.env);
  const head = {
    source: 'recording',
    vendorVersion,
    request,
    controls,
    expected: { text, sessionId, costUsd, usage, tools },
  };
  const lines = output.map((message) => `    ${JSON.stringify(message, abridge)}`).join(',\n');
  return JSON.stringify(head, undefined, 2)
    .replace(/\n}$/, () => `,\n  "output": [\n${lines}\n  ]\n}\n`)
    .replaceAll(world.cwd, '/workspace')
    .replaceAll(world.cwd.replaceAll('/', '-'), '-workspace')
    .replaceAll(world.home, '/home/user')
    .replaceAll(world.folder, '')
    .replaceAll(root, '/')
    .replaceAll(server.url, 'http://127.0.0.1')
    .replaceAll(`"${hostname()}"`, '"host"');
}

const named = process.argv.slice(2);
for (const adapter of builtInAdapters) {
  const { id } = adapter.profile;
  if (!adapter.redirect || (named.length > 0 && !named.includes(id))) continue;
  writeFileSync(join(root, 'src', 'adapters', id, 'fixture.json'), await record(adapter).finally(cleanUp));
  console.log(`Recorded ${id}`);
}
