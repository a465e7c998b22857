import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { build } from 'esbuild';
import { root } from '../../scripts/lib/project.js';
import { codex } from '../../src/public/adapters.ts';
import { DEFINITIONS } from '../../src/rehearse/dimensions/index.ts';
import { createWorld } from '../support/world.js';

const namesOf = (definitions) => definitions.map(({ name }) => name);

describe('the dimensions', () => {
  it('are not loaded by the registry, which every command loads', async () => {
    const entryPoints = ['src/catalog/registry/registry.ts'];
    const options = { bundle: true, platform: 'node', packages: 'external', write: false, metafile: true };
    const loaded = Object.keys(
      (await build({ absWorkingDir: root, entryPoints, ...options })).metafile.inputs,
    );
    expect(loaded).to.include('src/sdk/dimensions.ts');
    expect(loaded.filter((file) => /^src\/(dimensions|model)\//.test(file))).to.eql([]);
  });
});

const ADDED = `import { withOwnScenario } from './shared/definition.js';
export const added = withOwnScenario({ name: 'added', run: async () => ({ observed: 'unsupported' }) });`;

/** A copy of the source with one more dimension, which no CLI passes. */
function sourceWithAddedDimension(world) {
  const copy = join(world.folder, 'later');
  for (const name of ['src', 'package.json']) cpSync(join(root, name), join(copy, name), { recursive: true });
  symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'));
  const index = join(copy, 'src/rehearse/dimensions/index.ts');
  const listed = readFileSync(index, 'utf8').replace('  subagents,', '  subagents, added,');
  const names = join(copy, 'src/sdk/dimensions.ts');
  writeFileSync(names, readFileSync(names, 'utf8').replace('} as const', "added: 'Setup' } as const"));
  writeFileSync(index, `import { added } from './added.js';\n${listed}`);
  writeFileSync(join(copy, 'src/rehearse/dimensions/added.ts'), ADDED);
  return copy;
}

/** The bench and the rehearsal of the source in a folder, for one adapter in a world. */
async function harnIn(folder, adapter, { cwd, env }) {
  const load = (file) => import(join(folder, 'src', file));
  const { createRegistry, runBench } = await load('public/adapters.ts');
  const { benchPasses } = await load('bench/bench.ts');
  const { rehearse } = await load('rehearse/rehearse.ts');
  const registry = createRegistry([adapter]);
  return {
    rehearse: async (options) => (await rehearse(registry.list(), { env, ...options }))[0],
    async bench() {
      const report = await runBench(registry, { root: cwd, env });
      const rows = Object.fromEntries(report.results.map((row) => [row.dimension, row]));
      return { passes: benchPasses(report), ignored: report.ignoredRecords, rows };
    },
  };
}

/** Verified against another version, so that its `contract` row needs a rehearsal, and with little to rehearse. */
function plugin(claims = {}) {
  const tried = ['invocation', 'modelSelection'];
  const others = namesOf(DEFINITIONS).filter((name) => !tried.includes(name));
  const profile = {
    ...codex.profile,
    verified: { date: '2026-01-01', version: '0.1.0' },
    capabilities: { invocation: { support: 'supported' }, ...claims },
    notApplicable: Object.fromEntries(others.map((name) => [name, 'Not needed here.'])),
  };
  return { ...codex, profile };
}

describe('a dimension that is added with one file and its entries', () => {
  it('is unknown for an older plugin, which loses nothing', async () => {
    const world = createWorld({ vendors: true });
    const earlier = await harnIn(root, plugin(), world);
    const later = await harnIn(sourceWithAddedDimension(world), plugin(), world);
    expect((await later.bench()).rows.contract.verdict).to.equal('drift');

    await earlier.rehearse({ root: world.cwd });
    const before = await earlier.bench();
    expect(before).to.deep.include({ passes: true, ignored: [] });
    expect(before.rows.contract).to.include({ verdict: 'supported', basis: 'rehearsed' });
    expect(before.rows.modelSelection).to.include({ declared: 'unknown', basis: 'rehearsed' });

    const unknown = { declared: 'unknown', observed: 'unknown', verdict: 'unknown', basis: 'declared' };
    const added = { adapter: 'codex', dimension: 'added', ...unknown };
    const after = { ...before, rows: { ...before.rows, added } };
    expect(await later.bench(), 'with the stored rehearsal').to.eql(after);

    await later.rehearse({ root: world.cwd });
    const seen = { ...added, observed: 'unsupported', verdict: 'unsupported', basis: 'rehearsed' };
    const { passes, rows } = await later.bench();
    expect({ passes, contract: rows.contract }).to.eql({ passes: true, contract: before.rows.contract });
    expect(rows.added).to.include(seen);
  });

  it('is checked on a plugin that claims it', async () => {
    const world = createWorld({ vendors: true });
    const claiming = plugin({ added: { support: 'supported' } });
    const later = await harnIn(sourceWithAddedDimension(world), claiming, world);
    await later.rehearse({ root: world.cwd });
    const { passes, rows } = await later.bench();
    expect({ passes, verdict: rows.added.verdict }).to.eql({ passes: false, verdict: 'drift' });
    expect(rows.contract.note).to.include('contradicts: added');
  });
});
